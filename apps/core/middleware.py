from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from apps.core.refusals import DATABASE_OUTAGES, NotFound, Refusal, Unavailable

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class SiteMiddleware:
    """What holds for every page: a strict policy, a CSRF cookie, and refusals shown as pages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "GET":
            get_token(request)
        response = self.get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Else the back button shows a stale game, or the last player's after signing out.
        add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NotFound):
            raise Http404(str(error)) from error
        if isinstance(error, Refusal):
            return render(request, "refusal.html", {"refusal": error}, status=error.status)
        if isinstance(error, DATABASE_OUTAGES):
            # Without the request, since looking up its user would need the database.
            page = render_to_string("refusal.html", {"refusal": Unavailable()})
            return HttpResponse(page, status=Unavailable.status, headers={"Retry-After": "1"})
        return None
