from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from apps.core.refusals import Malformed
from apps.races import moderation, options
from apps.races.models import Entry, Race
from apps.staff.admin.base import GuardedAdmin, players_named


class RaceForm(forms.ModelForm[Race]):
    def clean_title(self) -> str:
        try:
            return options.checked_title(self.cleaned_data["title"])
        except Malformed as refusal:
            raise forms.ValidationError(str(refusal)) from None


@admin.register(Race)
class RaceAdmin(GuardedAdmin):
    """Races are their hosts' own. Staff can rename one, unlist it, and reach its results."""

    form = RaceForm
    list_display = ("name", "game", "host", "state", "player_count", "listed", "created_at")
    list_filter = ("listed", "state", "game")
    list_select_related = ("host",)
    ordering = ("-created_at",)
    sortable_by = ("created_at",)
    search_fields = ("host__username",)
    search_hint = _("The start of a host's name.")
    facts = (
        "game",
        "hosted_by",
        "kept_to",
        "state",
        "rounds",
        "minutes",
        "player_count",
        "results",
    )
    fields = ("title", "listed", *facts)

    @admin.display(description=_("title"))
    def name(self, race: Race) -> str:
        return race.display_title

    # Django would make links of these two, to pages that an organiser may not open.
    @admin.display(description=_("host"))
    def hosted_by(self, race: Race) -> str:
        return str(race.host or "-")

    @admin.display(description=_("league"))
    def kept_to(self, race: Race) -> str:
        return str(race.league or "-")

    @admin.display(description=_("Results"))
    def results(self, race: Race) -> str:
        """Of the rounds that have ended. Each leads to the page on which it can be removed."""
        entries = Entry.objects.filter(round__race=race, round__over=True, attempt__seq__gt=0)
        in_order = entries.order_by("round__number", "-attempt__score", "racer")
        rows = [
            (
                entry.round,
                reverse("admin:attempt", args=[entry.pk]),
                entry.racer,
                entry.attempt.score,
            )
            for entry in in_order.select_related("round", "racer__user", "attempt")
        ]
        return format_html_join("", '{} · <a href="{}"><bdi>{}</bdi></a> · {}<br>', rows) or "-"

    def get_readonly_fields(self, request: HttpRequest, obj: Race | None = None) -> Any:
        return self.facts if obj and obj.listed else ("listed", *self.facts)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Race], search_term: str
    ) -> tuple[QuerySet[Race], bool]:
        name = search_term.strip()
        return queryset.filter(host__in=players_named(request, name)) if name else queryset, False

    def save_model(self, request: HttpRequest, obj: Race, form: Any, change: bool) -> None:
        moderation.amend(obj.pk, title=obj.title, listed=obj.listed)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission
