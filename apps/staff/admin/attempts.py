from typing import Any

from django.contrib import admin
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Length, Replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from apps.engine.sunflower import Sunflower
from apps.play.models import Attempt, Ending
from apps.staff.admin.base import GuardedAdmin
from apps.staff.views.attempt import AttemptPage

SUSPICIOUS_PERCENT_OF_PAR = 95


class NeedsALook(admin.SimpleListFilter):
    title = "need for a look"
    parameter_name = "look"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("par", "Suspiciously close to par"), ("removed", "Removed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        if self.value() == "removed":
            return queryset.exclude(removal_reason="")
        if self.value() != "par":
            return queryset
        # On some deals a fair player comes that close too, and matching it is no ground for doubt.
        near_par = Q(
            score__gte=F("challenge__par") * SUSPICIOUS_PERCENT_OF_PAR / 100,
            score__gt=F("challenge__fair_score"),
        )
        # Mount Sunflower has no par. Its match is a win as short as the solver's, who saw it all.
        line = "challenge__best_line"
        spaces = Length(line) - Length(Replace(line, Value(" "), Value("")))
        as_short = Q(game=Sunflower.game, ending=Ending.WON, move_count__lte=spaces + 1)
        return queryset.filter(near_par | as_short, result__isnull=False)


@admin.register(Attempt)
class AttemptAdmin(GuardedAdmin):
    list_display = ("began_at", "user", "deal", "outcome", "marks")
    list_filter = (NeedsALook, "game", "mode", "ending")
    list_select_related = ("user", "challenge")
    search_fields = ("user__username", "challenge__title")
    ordering = ("-began_at",)
    show_full_result_count = False

    def deal(self, attempt: Attempt) -> str:
        return f"{attempt.challenge or attempt.get_game_display()} ({attempt.mode})"

    @admin.display(description="Result", ordering="score")
    def outcome(self, attempt: Attempt) -> str:
        if not attempt.over:
            return "Under way"
        result = f"{attempt.get_ending_display()}: {attempt.score} in {attempt.move_count} moves"
        return f"{result} (removed)" if attempt.removal_reason else result

    @admin.display(description="Par / fair player")
    def marks(self, attempt: Attempt) -> str:
        challenge = attempt.challenge
        return f"{challenge.par} / {challenge.fair_score}" if challenge and challenge.par else "-"

    def get_urls(self) -> list[URLPattern]:
        return [self.page("<uuid:id>/review/", AttemptPage, "attempt"), *super().get_urls()]

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        """Nobody edits an attempt, so its form gives way to the page of what staff can do."""
        return redirect("../review/")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Attempt | None = None) -> bool:
        return False
