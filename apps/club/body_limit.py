"""Lets a logo past the limit on a request's body, and only from someone who may change it."""

from django.urls import reverse

from apps.accounts.players import request_of
from apps.core import limits
from apps.core.server import threads
from apps.core.server.asgi_middleware import Scope


async def most_bytes(scope: Scope) -> int:
    """Asked before any of the body is read. A logo that is too large gets as far as its form."""
    is_form = scope["path"] == reverse("admin:club_club_changelist")
    if is_form and await threads.ADMIN.run(_may_change, scope):
        return 2 * limits.MAX_LOGO_BYTES
    return limits.MAX_BODY_BYTES


def _may_change(scope: Scope) -> bool:
    return request_of(scope).user.has_perm("club.change_club")
