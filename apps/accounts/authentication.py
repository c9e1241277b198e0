from typing import Any
from urllib.parse import unquote

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from apps.core.refusals import Forbidden, OtherPlayer


class CookieAuthentication(SessionAuthentication):
    """Checks CSRF for guests too: they own games through the same cookie."""

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        # Kept first, since the check would use up a body that is labelled as a form.
        request._request.body  # noqa: B018
        _check_expected_player(request._request)
        try:
            # On Django's own request, so that the check does not parse the JSON body.
            self.enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied as error:
            raise Forbidden(str(error.detail)) from None
        user = request._request.user
        return (user, None) if user.is_authenticated else None


def _check_expected_player(request: HttpRequest) -> None:
    """A page may say whom it was made for, since another tab can change the cookie under it."""
    expected, user = request.headers.get("X-Player"), request.user
    actual = f"user:{user.get_username()}" if user.is_authenticated else "guest"
    if expected is None or unquote(expected) == actual:
        return
    if not user.is_authenticated:
        raise OtherPlayer(_("You have been signed out since this page was opened."))
    raise OtherPlayer(
        _("Since this page was opened, this browser has signed in as %(player)s.")
        % {"player": user.get_username()}
    )


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "apps.accounts.authentication.CookieAuthentication"
