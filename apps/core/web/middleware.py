from collections.abc import Callable
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from apps.core.monitoring.outages import DATABASE_OUTAGES, database_refusal
from apps.core.refusals import NotFound, Refusal, Unavailable
from apps.core.web import version
from apps.core.web.responses import CONTENT_SECURITY_POLICY, unavailable_response


class SiteMiddleware:
    """What holds for every page: a strict policy, a CSRF cookie, and refusals shown as pages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != HTTPStatus.FOUND:  # A redirect shows nothing.
            response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # What a view has made the same for everyone is kept by caches, so it must set no cookie.
        if "public" in response.get("Cache-Control", ""):
            return response
        if request.method == "GET":
            get_token(request)
        response[version.HEADER] = version.current()
        # Else the back button shows a stale game, or the last player's after signing out.
        add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_OUTAGES):
            error = database_refusal(error)
        if isinstance(error, Unavailable):
            return unavailable_response(request.method, request.path, error)
        if isinstance(error, NotFound):
            raise Http404(str(error)) from error
        if isinstance(error, Refusal):
            page = render(request, "refusal.html", {"refusal": error}, status=error.status)
            if error.retry_after:
                page["Retry-After"] = error.retry_after
            return page
        return None
