from typing import Any

from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from apps.core.refusals import Forbidden


class CookieAuthentication(SessionAuthentication):
    """Checks CSRF for guests too: they own games through the same cookie."""

    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        # Kept first, since the check would use up a body that is labelled as a form.
        request._request.body  # noqa: B018
        try:
            # On Django's own request, so that the check does not parse the JSON body.
            self.enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied as error:
            raise Forbidden(str(error.detail)) from None
        user = request._request.user
        return (user, None) if user.is_authenticated else None


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "apps.accounts.authentication.CookieAuthentication"
