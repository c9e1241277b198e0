"""All that a stranger may open, static files aside. A new route is closed until it is listed."""

from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

from apps.accounts import invitations
from apps.leagues.models import League

OPEN_ROUTES = {
    "account_login",
    "account_logout",
    "account_inactive",
    "account_signup",
    "account_quick",
    "account_confirm_email",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "invitation",
    "sign_in_link",
    "oidc_login",
    "oidc_callback",
    "oidc_name",
    # What those pages need, and what a monitor asks.
    "script",
    "set_language",
    "logo",
    "pages:manifest",
    "pages:worker",
    "pages:version",
    "healthz",
}


def is_open_to_strangers(request: HttpRequest) -> bool:
    # Django adds a last slash that was lost in copying.
    match = _match(request.path_info) or _match(f"{request.path_info}/")
    if match is None:
        return False
    if match.view_name == "pages:league_join":
        return _league_admits(request, match.kwargs["token"])
    return match.view_name in OPEN_ROUTES


def _match(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def _league_admits(request: HttpRequest, token: str) -> bool:
    """Its page names the league and its owner, so it opens only to someone who can come in."""
    leagues = League.objects.filter(invite_token=token)
    if not invitations.may_sign_up(request):
        leagues = leagues.filter(admits_newcomers=True)
    return leagues.exists()
