"""Brings a stranger back to the link that they followed.

`?next=` alone is lost when they come in by another link, such as an invitation. This is a cookie
because a session would store a row for every stranger.
"""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

COOKIE = f"{settings.SESSION_COOKIE_NAME}-next"
KEPT_SECONDS = 24 * 3600


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    wanted = request.get_full_path()
    if wanted == settings.LOGIN_REDIRECT_URL:
        return redirect(settings.LOGIN_URL)
    response = redirect_to_login(wanted)
    if _is_navigation(request):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            COOKIE, wanted, KEPT_SECONDS, secure=secure, httponly=True, samesite="Lax"
        )
    return response


def is_waiting(request: HttpRequest) -> bool:
    return COOKIE in request.COOKIES and _is_navigation(request)


def go_on(request: HttpRequest) -> HttpResponse | None:
    """Signing in ends on the home page when it knows of nowhere better."""
    wanted = request.COOKIES[COOKIE]
    is_home = request.get_full_path() == settings.LOGIN_REDIRECT_URL
    if is_home and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
        return HttpResponseRedirect(wanted)
    return None


def forget(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(COOKIE, samesite="Lax")
    return response


def _is_navigation(request: HttpRequest) -> bool:
    """Over plain HTTP, browsers send no `Sec-Fetch-Mode`."""
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")
