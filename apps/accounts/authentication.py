from typing import Any
from urllib.parse import unquote

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from apps.accounts.bearers import read_only_refusal, token_of
from apps.accounts.models import Token, User
from apps.core.refusals import Forbidden, OtherPlayer


class TokenAuthentication(BaseAuthentication):
    """A token that only reads may POST only to a view that says `only_reads = True`."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if (token := token_of(request._request)) is None:
            return None
        view = request.parser_context["view"]
        is_reading = request.method in SAFE_METHODS or getattr(view, "only_reads", False)
        if token.reads_only and not is_reading:
            raise read_only_refusal()
        check_expected_player(request._request, token.user)
        return token.user, token


class CookieAuthentication(SessionAuthentication):
    """Checks CSRF for guests too: they own games through the same cookie."""

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        # Kept first, since the check would use up a body that is labelled as a form.
        request._request.body  # noqa: B018
        check_expected_player(request._request, request._request.user)
        try:
            # On Django's own request, so that the check does not parse the JSON body.
            self.enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied as error:
            raise Forbidden(str(error.detail)) from None
        user = request._request.user
        return (user, None) if user.is_authenticated else None


def check_expected_player(request: HttpRequest, user: User | AnonymousUser) -> None:
    """A page may say whom it was made for, since another tab can change the cookie under it."""
    expected = request.headers.get("X-Player")
    actual = f"user:{user.get_username()}" if user.is_authenticated else "guest"
    if expected is None or unquote(expected) == actual:
        return
    if not user.is_authenticated:
        raise OtherPlayer(_("You have been signed out since this page was opened."))
    raise OtherPlayer(
        _("Since this page was opened, this browser has signed in as %(player)s.")
        % {"player": user.get_username()}
    )


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "apps.accounts.authentication.CookieAuthentication"
