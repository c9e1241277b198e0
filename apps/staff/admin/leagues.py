from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from apps.leagues.models import League
from apps.staff.admin.base import GuardedAdmin


@admin.register(League)
class LeagueAdmin(GuardedAdmin):
    """Leagues are their members' own. Staff decide only whether one's link is an invitation."""

    list_display = fields = ("name", "owner", "admits_newcomers")
    readonly_fields = ("name", "owner")
    search_fields = ("name",)

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        obj.save(update_fields=["admits_newcomers"])

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission
