from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern

from apps.club.models import Club
from apps.staff.admin.base import GuardedAdmin
from apps.staff.views.club import SetUpPage


@admin.register(Club)
class ClubAdmin(GuardedAdmin):
    def get_urls(self) -> list[URLPattern]:
        """There is one club, so its page stands where a list would."""
        return [self.page("", SetUpPage, "club_club_changelist")]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
