from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from apps.scouting.models import EvidenceTotal, scouting_by_game
from apps.solver.coaching import METHOD_VERSION
from apps.staff.admin.base import GuardedAdmin, players_named
from apps.staff.views.evidence import EvidencePage


@admin.register(EvidenceTotal)
class EvidenceAdmin(GuardedAdmin):
    change_list_template = "staff/evidence_list.html"
    list_display = ("player", "game", "total", "dailies", "latest_day")
    # Fetched for the page's rows alone, so that finding those needs only an index.
    list_select_related = ()
    list_per_page = 50
    search_fields = ("user__username",)
    search_hint = _("The start of a player's name.")
    ordering = ("-weight", "-id")
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[EvidenceTotal]:
        games = [game for game in scouting_by_game() if game in settings.GAMES]
        totals = EvidenceTotal.objects.filter(version=METHOD_VERSION, game__in=games)
        return totals.prefetch_related("user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[EvidenceTotal], search_term: str
    ) -> tuple[QuerySet[EvidenceTotal], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(user__in=players_named(request, term))
        return queryset, False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Evidence of scouting")})

    @admin.display(description=_("Player"))
    def player(self, total: EvidenceTotal) -> str:
        name = total.user.username
        return name if total.user.is_active else _("%(name)s (suspended)") % {"name": name}

    @admin.display(description=_("Weight"))
    def total(self, total: EvidenceTotal) -> str:
        weight = number_format(round(total.weight, 1), 1)
        if not total.is_flagged:
            return weight
        return format_html('{} <span class="staff-flag">{}</span>', weight, _("Flagged"))

    def get_urls(self) -> list[URLPattern]:
        return [self.page("<int:id>/games/", EvidencePage, "evidence"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        total = self.get_object(request, object_id) if self.has_view_permission(request) else None
        if total is None:
            raise Http404
        return redirect("admin:evidence", total.pk)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
