"""What a caller gets when the site cannot serve them. None of it needs the database."""

import logging
import sys
from functools import lru_cache
from random import randint

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views import defaults

from apps.core import brand
from apps.core.monitoring.outages import DATABASE_OUTAGES, database_refusal
from apps.core.refusals import Unavailable

logger = logging.getLogger(__name__)

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# So that a crowd which was refused together does not come back together.
RELOAD_SPREAD_SECONDS = 5


def unavailable_response(method: str | None, path: str, refusal: Unavailable) -> HttpResponse:
    headers = {
        "Retry-After": str(refusal.retry_after),
        "Cache-Control": "no-store",
        "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    }
    if path.startswith("/api/v1/"):
        return JsonResponse(refusal.document(), status=refusal.status, headers=headers)
    # Refreshing is a GET, which would drop what was typed in a form.
    if reloads := method == "GET":
        headers["Refresh"] = str(refusal.retry_after + randint(1, RELOAD_SPREAD_SECONDS))
    page = _page(get_language(), brand.current(), reloads)
    return HttpResponse(page, status=refusal.status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_other_host := isinstance(exception, DisallowedHost):
        logger.error(
            "A request was for %.100r, which is not this site's address. If it should be, set "
            "DAILY_SUMMIT_URL to it.",
            request.META.get("HTTP_HOST"),
        )
    return HttpResponse(render_to_string("400.html", {"is_other_host": is_other_host}), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort. Middleware that meets an outage ends up here."""
    if isinstance(error := sys.exception(), DATABASE_OUTAGES):
        return unavailable_response(request.method, request.path, database_refusal(error))
    return defaults.server_error(request)


@lru_cache
def _page(language: str, site: brand.Brand, reloads: bool) -> str:
    """`language` and `site` are the current ones, and are here to be part of the cache's key."""
    return render_to_string("503.html", {"reloads": reloads})
