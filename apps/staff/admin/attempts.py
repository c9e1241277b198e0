from functools import cache
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from apps.challenges.models import Challenge
from apps.games.registry import GAMES
from apps.play.models import Attempt
from apps.play.moderation import could_be_unranked
from apps.staff.admin.base import GuardedAdmin, note_on_list, players_named
from apps.staff.admin.titles import MOST_WORDS, where_title_has
from apps.staff.views.attempt import AttemptPage
from apps.standings.models import Result

DEALS_LOOKED_AT, RESULTS_LOOKED_AT = 120, 50
LATEST = 10_000


class NeedsALook(admin.SimpleListFilter):
    title = _("need for a look")
    parameter_name = "look"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("par", _("Suspiciously close to the best possible")), ("removed", _("Removed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        if self.value() == "removed":
            return queryset.filter(removal_reason__gt="")
        if self.value() != "par":
            return queryset
        note_on_list(
            request,
            _("This is from the top %(results)d of the latest %(deals)d deals.")
            % {"results": RESULTS_LOOKED_AT, "deals": DEALS_LOOKED_AT},
        )
        return queryset.filter(pk__in=_close_to_par())


def _close_to_par() -> list[UUID]:
    """Read from the top of each board, and not by looking at every game."""
    challenges = Challenge.objects.visible().order_by("-closes_at")[:DEALS_LOOKED_AT]
    tops = [
        Result.objects.filter(challenge=challenge, sort_key__gte=least).values_list("pk", flat=True)
        for challenge in challenges
        if (least := _suspicious_sort_key(challenge))
    ]
    return [pk for top in tops for pk in top[:RESULTS_LOOKED_AT]]


def _suspicious_sort_key(challenge: Challenge) -> int | None:
    game = GAMES[challenge.game]
    least = game.suspicious_result(challenge.par, challenge.fair_score, challenge.best_line.split())
    return game.sort_key(*least) if least else None


@admin.register(Attempt)
class AttemptAdmin(GuardedAdmin):
    list_display = ("began_at", "user", "deal", "outcome")
    list_filter = (NeedsALook, "game", "mode", "chosen_as", "ending")
    # Fetched for the page's rows alone, so that finding those needs only an index.
    list_select_related = ()
    search_fields = ("user__username", "challenge__title")
    search_hint = _("The start of a player's name, and words from a deal's title.")
    ordering = ("-began_at",)
    sortable_by = ("began_at", "outcome")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.prefetch_related("user", "challenge").defer("log")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        """Unless a player, a deal or a need for a look narrows it, only the latest are listed."""
        is_narrow = bool(request.GET.keys() & {"challenge", "look"})
        deals = None
        for word in search_term.split()[:MOST_WORDS]:
            players, titled = players_named(request, word), where_title_has(word)
            if not Challenge.objects.filter(titled).exists():
                queryset, is_narrow = queryset.filter(user__in=players), True
            elif players:
                either = Q(user__in=players) | Q(challenge__in=Challenge.objects.filter(titled))
                queryset = queryset.filter(either)
            else:
                deals = (Challenge.objects.all() if deals is None else deals).filter(titled)
        if deals is not None:
            found = list(deals.values_list("pk", flat=True)[:2])
            queryset = queryset.filter(challenge__in=deals if len(found) > 1 else found)
            is_narrow |= len(found) < 2
        times = Attempt.objects.order_by("-began_at").values_list("began_at", flat=True)
        for since in [] if is_narrow else times[LATEST : LATEST + 1]:
            queryset = queryset.filter(began_at__gt=since)
            note_on_list(
                request,
                _(
                    "This is from the latest %(count)s attempts. "
                    "To go further back, search for one player or one deal."
                )
                % {"count": intcomma(LATEST)},
            )
        return queryset, False

    @admin.display(description=_("Deal"))
    def deal(self, attempt: Attempt) -> str:
        return f"{attempt.challenge or attempt.get_game_display()} ({attempt.label})"

    @admin.display(description=_("Result"), ordering="score")
    def outcome(self, attempt: Attempt) -> str:
        if not attempt.over:
            return str(_("Under way"))
        if attempt.removal_reason:
            text = ngettext(
                "%(ending)s: %(score)d in %(moves)d move (removed)",
                "%(ending)s: %(score)d in %(moves)d moves (removed)",
                attempt.move_count,
            )
        else:
            text = ngettext(
                "%(ending)s: %(score)d in %(moves)d move",
                "%(ending)s: %(score)d in %(moves)d moves",
                attempt.move_count,
            )
        return text % {
            "ending": attempt.get_ending_display(),
            "score": attempt.score,
            "moves": attempt.move_count,
        }

    def get_list_display(self, request: HttpRequest) -> Any:
        staff: Any = request.user
        hides_par = cache(lambda challenge: could_be_unranked(challenge, staff))

        @admin.display(description=_("Best possible / expert bot"))
        def marks(attempt: Attempt) -> str:
            challenge = attempt.challenge
            is_shown = challenge and challenge.par and not hides_par(challenge)
            return f"{challenge.par} / {challenge.fair_score}" if challenge and is_shown else "-"

        return (*self.list_display, marks)

    def get_urls(self) -> list[URLPattern]:
        return [self.page("<uuid:id>/review/", AttemptPage, "attempt"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Nobody edits an attempt, so its form gives way to the page of what staff can do."""
        attempt = self.get_object(request, object_id)
        if attempt is None:
            raise Http404
        return redirect("admin:attempt", attempt.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Attempt | None = None) -> bool:
        return False
