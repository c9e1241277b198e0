"""With `DAILY_SUMMIT_OIDC_ONLY`, no route takes, sets or resets a password."""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import passthrough_next_redirect_url
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from apps.accounts import ways_in

# Any other route of allauth's is closed, so one that a later version adds is closed too.
WITHOUT_PASSWORDS = {
    "account_logout",
    "account_inactive",
    "account_email",
    "account_confirm_email",
    "account_email_verification_sent",
}
SIGN_UPS = {"account_signup", "account_quick"}
SIGN_INS = {"account_login", "admin:login"}
IN_THE_ADMIN = {
    "admin:password_change",
    "admin:auth_user_password_change",
    "admin:accounts_user_add",
}


class ClosePasswordRoutes:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *_args: Any) -> HttpResponse | None:
        if ways_in.allows_passwords() or not request.resolver_match:
            return None
        route, only_looks = request.resolver_match.view_name, request.method in ("GET", "HEAD")
        if route in WITHOUT_PASSWORDS or (only_looks and route in SIGN_INS):
            return None
        if only_looks and route in SIGN_UPS:
            sign_in = reverse("account_login")
            return redirect(passthrough_next_redirect_url(request, sign_in, "next"))
        if view.__module__.startswith("allauth.") or route in SIGN_UPS | SIGN_INS | IN_THE_ADMIN:
            context = {"refusal": ways_in.only_by_provider()}
            return render(request, "refusal.html", context, status=403)
        return None
