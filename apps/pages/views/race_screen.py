"""A race's screen for the room."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from apps.core import clock
from apps.core.web.links import public_url
from apps.games.registry import GAMES
from apps.races import progress
from apps.races.documents import race_document


def screen(request: HttpRequest, id: UUID) -> HttpResponse:
    race = progress.current(id, request.user.pk)
    game = GAMES[race.game]
    context = {
        "race": race,
        "game": game,
        "address": public_url(request, reverse("pages:race", args=[id])),
        "setup": {
            # As for someone who is not racing, since a screen has no game of its own.
            "race": race_document(race, None),
            "now": clock.now().isoformat(),
            "strong_score": game.strong_score,
        },
    }
    return render(request, "races/screen.html", context)
