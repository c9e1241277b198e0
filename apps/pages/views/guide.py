"""How to play."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.engine.decks import shuffled
from apps.games.registry import GAMES
from apps.play.modes import Mode

EXAMPLE_SEED = "cairn"


def index(request: HttpRequest) -> HttpResponse:
    return redirect("pages:help", settings.GAMES[0])


def guide(request: HttpRequest, game: str) -> HttpResponse:
    if game not in settings.GAMES:
        raise Http404
    position = GAMES[game].rules.deal(shuffled(game, EXAMPLE_SEED))
    context = {
        "game": GAMES[game],
        "view": position.view(),
        "legal": position.legal(),
        "modes": [mode for mode in Mode if mode.rules.description],
    }
    return render(request, "guide/page.html", context)
