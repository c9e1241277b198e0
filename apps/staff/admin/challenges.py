from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from apps.challenges import scheduling
from apps.challenges.models import Challenge, Kind
from apps.staff import drafting
from apps.staff.admin.base import GuardedAdmin
from apps.staff.admin.titles import MOST_WORDS, where_title_has
from apps.staff.forms import ChallengeForm
from apps.staff.views.challenge import ChallengePage
from apps.staff.views.schedule import SchedulePage


@admin.register(Challenge)
class ChallengeAdmin(GuardedAdmin):
    form = ChallengeForm
    list_display = ("preview", "game", "kind", "status", "opens_at", "verdict")
    list_display_links = None
    list_filter = ("game", "kind", "published")
    search_fields = ("title",)
    ordering = ("-opens_at",)
    change_form_template = "staff/challenge_form.html"

    @admin.display(description=_("Title"))
    def preview(self, challenge: Challenge) -> str:
        return format_html('<a href="{}">{}</a>', _preview_url(challenge), challenge)

    @admin.display(description=_("State"))
    def status(self, challenge: Challenge) -> str:
        return challenge.state_label

    @admin.display(description=_("Verdict"))
    def verdict(self, challenge: Challenge) -> str:
        return challenge.verdict

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Challenge], search_term: str
    ) -> tuple[QuerySet[Challenge], bool]:
        return queryset.filter(*map(where_title_has, search_term.split()[:MOST_WORDS])), False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.page("schedule/", SchedulePage, "schedule"),
            self.page("<uuid:id>/preview/", ChallengePage, "challenge"),
            *super().get_urls(),
        ]

    def get_fieldsets(self, request: HttpRequest, obj: Challenge | None = None) -> Any:
        window = ["opens_at", "closes_at"]
        if not (obj and obj.day):
            window += ["extra_time", "announced"]
        if not obj:
            window.append("day")
        default = (
            _("Leave empty to keep its cards.")
            if obj
            else _("Leave empty to deal from a fresh secret seed.")
        )
        cards = {
            "fields": ["phrase", "exact", "cards", "layout"],
            "description": default,
        }
        return [
            (None, {"fields": ["game", "title", "description"]}),
            (_("When"), {"fields": [*window, "confirmed"]}),
            *([] if obj and obj.published else [(_("Cards"), cards)]),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Challenge | None = None) -> list[str]:
        if obj is None:
            return []
        fixed = ["game", "opens_at", "extra_time", "announced"]
        if obj.state == "open" and not obj.voided:
            return fixed
        return [*fixed, "closes_at"] if obj.has_opened or obj.kind == Kind.DAILY else ["game"]

    def has_delete_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        return super().has_delete_permission(request) and not (obj and obj.has_opened)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django makes this class anew for each request.
        form: Any = super().get_form(request, *args, **kwargs)
        form.author = request.user
        return form

    def save_model(
        self, request: HttpRequest, obj: Challenge, form: ChallengeForm, change: bool
    ) -> None:
        drafting.save(form.draft)

    def delete_model(self, request: HttpRequest, obj: Challenge) -> None:
        scheduling.discard(obj.pk)

    def response_add(
        self, request: HttpRequest, obj: Challenge, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return redirect(_preview_url(obj))

    response_change = response_add


def _preview_url(challenge: Challenge) -> str:
    return reverse("admin:challenge", args=[challenge.pk])
