from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from apps.accounts.models import User
from apps.staff.admin.paging import NearbyPages
from apps.staff.views.base import StaffPage

NAMES_FOUND = 100


class GuardedAdmin(admin.ModelAdmin[Any]):
    change_list_template = "staff/list.html"
    # Django's `search_help_text` would be the only name that a screen reader has for the box.
    search_hint: StrOrPromise = ""
    show_full_result_count = False
    # They count every row, for each choice of each filter.
    show_facets = admin.ShowFacets.NEVER

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> NearbyPages:
        page = request.GET.get(PAGE_VAR, "")
        return NearbyPages(queryset, per_page, int(page[:6]) if page.isdecimal() else 1)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        """Otherwise "select all" would reach rows beyond the number that it shows."""
        pages = self.get_paginator(request, queryset, self.list_per_page)
        if request.POST.get("select_across", "0") != "0" and pages.has_more:
            problem = _("That is too many at once. Narrow the list, or select rows on this page.")
            return self.message_user(request, problem, messages.ERROR)
        return super().response_action(request, queryset)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would answer `?seed__startswith=a`, and so spell out a secret."""
        field = lookup.removesuffix("__exact").removesuffix("__isnull").removesuffix("__id")
        offered = [getattr(entry, "parameter_name", entry) for entry in self.list_filter]
        return field in (*offered, "challenge") and "\0" not in value

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        return to_field == "id"

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The deleting service sees to what depends on these, whoever may list it."""
        return [str(obj) for obj in objs], {}, set(), []

    def page(self, route: str, view: type[StaffPage], name: str) -> URLPattern:
        return path(route, self.admin_site.admin_view(view.as_view(admin=self)), name=name)


def note_on_list(request: HttpRequest, text: str) -> None:
    """Says, under a list, what it leaves out."""
    request.list_note = text  # type: ignore[attr-defined]


def players_named(request: HttpRequest, start: str) -> list[int]:
    ids = User.objects.ids_by_name_start(start, NAMES_FOUND)
    if len(ids) == NAMES_FOUND:
        note_on_list(
            request,
            _("Only the first %(count)d such names are shown. Type more.") % {"count": NAMES_FOUND},
        )
    return ids
