"""The language that a reader has chosen. A cookie holds it, and so does their account."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from apps.accounts.models import User
from apps.core.monitoring.outages import DATABASE_OUTAGES, database_refusal
from apps.core.web.responses import unavailable_response

View = Callable[[HttpRequest], HttpResponse]

# As long as browsers keep any cookie.
COOKIE_AGE = 400 * 24 * 3600
# What reads no account, even if it is opened in a tab: files, and the probes.
NO_PAGE = re.compile(r"\.\w+$|^/(healthz|version)$")


def is_offered(language: str) -> bool:
    return any(language == code for code, _ in settings.LANGUAGES)


def of_device(request: HttpRequest) -> str:
    """Empty if nothing has been chosen on this device."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if is_offered(language) else ""


def of_account(user: object) -> str:
    """Empty for a guest, and for a player who has chosen nothing."""
    language = getattr(user, "language", "")
    return language if language and is_offered(language) else ""


def choose(request: HttpRequest, response: HttpResponse, language: str) -> None:
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language)
    _set_cookie(response, language)


def follow_the_account(get_response: View) -> View:
    """Brings a choice to the player's other devices.

    Only a page does so, since it reads the account anyway. Its cookie then serves the API and
    the sockets.
    """

    def in_language(request: HttpRequest) -> HttpResponse:
        if not _is_page_with_session(request):
            return get_response(request)
        try:
            language = of_account(request.user)
        except DATABASE_OUTAGES as error:
            return unavailable_response("GET", request.path, database_refusal(error))
        if not language or language == of_device(request):
            return get_response(request)
        translation.activate(language)
        request.LANGUAGE_CODE = language
        response = get_response(request)
        if "public" not in response.get("Cache-Control", ""):
            _set_cookie(response, language)
        return response

    return in_language


def _is_page_with_session(request: HttpRequest) -> bool:
    return (
        request.method == "GET"
        and request.META.get("HTTP_ACCEPT", "").startswith("text/html")
        and settings.SESSION_COOKIE_NAME in request.COOKIES
        and not NO_PAGE.search(request.path)
    )


def _set_cookie(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
