"""The one place where a private site refuses requests."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import patch_cache_control

from apps.accounts.authentication import check_expected_player
from apps.accounts.bearers import token_of
from apps.core.refusals import Refusal
from apps.gate import wanted_page
from apps.gate.open_routes import is_open_to_strangers
from apps.gate.refusal import private_site

View = Callable[[HttpRequest], HttpResponse]

FOR_PROGRAMS = ("/api/v1/", "/api/schema/")


def keep_out_strangers(get_response: View) -> View:
    """Answers before any view is chosen, so what exists looks the same as what does not."""

    def gate(request: HttpRequest) -> HttpResponse:
        if not settings.PRIVATE:
            return get_response(request)
        if request.path_info.startswith(FOR_PROGRAMS):
            return _refusal_of_program(request) or get_response(request)
        # First, since a way in such as `/healthz` must not need the database to read a session.
        if is_open_to_strangers(request):
            return get_response(request)
        if not request.user.is_authenticated:
            return wanted_page.ask_to_sign_in(request)
        if wanted_page.is_waiting(request):
            return wanted_page.forget(wanted_page.go_on(request) or get_response(request))
        return get_response(request)

    return gate


def keep_from_shared_caches(get_response: View) -> View:
    def mark(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if settings.PRIVATE:
            patch_cache_control(response, private=True)
        return response

    return mark


def _refusal_of_program(request: HttpRequest) -> HttpResponse | None:
    try:
        if not (token_of(request) or request.user.is_authenticated):
            # An open table is told that its player has been signed out, and keeps their moves.
            check_expected_player(request, request.user)
            raise private_site()
    except Refusal as refusal:
        return JsonResponse(refusal.document(), status=refusal.status)
    return None
