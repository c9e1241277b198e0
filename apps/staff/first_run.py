"""Brings a new site's admin to the first-run page, once in a session, until it is dealt with."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from apps.club import changes

PAGE = "admin:club_club_changelist"
SEEN = "first_run_seen"


def lead_from_sign_in(*, request: HttpRequest, response: HttpResponse, **_: Any) -> None:
    """Someone who was on their way to a certain page still goes there."""
    if response.get("Location") == reverse("pages:home") and _is_due(request):
        response["Location"] = reverse(PAGE)


def before(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def leading(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect(PAGE) if _is_due(request) else view(request, *args, **kwargs)

    return leading


def _is_due(request: HttpRequest) -> bool:
    user = request.user
    is_allowed = user.is_staff and user.has_perm("club.change_club")
    return is_allowed and SEEN not in request.session and not changes.stored().is_set_up
