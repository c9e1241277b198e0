"""A game's guided first deal. It runs in the browser, and stores nothing."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from apps.games.registry import GAMES


def lesson(request: HttpRequest, game: str) -> HttpResponse:
    if game not in settings.GAMES or not GAMES[game].has_lesson:
        raise Http404
    asked = _next(request)
    onward = asked or reverse("pages:daily", args=[game])
    context = {"game": GAMES[game], "next": asked, "onward": onward}
    return render(request, "lesson/page.html", context)


def _next(request: HttpRequest) -> str | None:
    """Only a path on this site. Anything else is dropped, since the lesson is good without it."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else None
