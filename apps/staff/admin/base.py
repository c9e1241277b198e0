from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.http import HttpRequest
from django.urls import URLPattern, path

from apps.staff.admin.paging import NearbyPages
from apps.staff.views.base import StaffPage


class GuardedAdmin(admin.ModelAdmin[Any]):
    change_list_template = "staff/list.html"
    show_full_result_count = False
    # They count every row, for each choice of each filter.
    show_facets = admin.ShowFacets.NEVER

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *_: Any, **__: Any
    ) -> NearbyPages:
        page = request.GET.get(PAGE_VAR, "")
        return NearbyPages(queryset, per_page, int(page[:6]) if page.isdecimal() else 1)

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
