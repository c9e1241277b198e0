from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from apps.staff.admin.base import GuardedAdmin
from apps.staff.models import StaffAction


@admin.register(StaffAction)
class StaffActionAdmin(GuardedAdmin):
    list_display = ("at", "actor", "action", "subject")
    search_fields = ("actor", "action", "subject")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
