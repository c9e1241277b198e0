"""The player's next puzzle. The page gets the view that they had, and nothing of the answer."""

from contextlib import suppress
from itertools import chain
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from apps.accounts.players import player_of
from apps.engine.cards import RANK_OF, Card
from apps.engine.position import View
from apps.games.registry import GAMES, offered_game_choices
from apps.pages.query_params import query_param
from apps.pages.requests import SignedInRequest
from apps.play.models import Attempt, Unreplayable
from apps.play.throttle import throttle_replay
from apps.puzzles.queues import Puzzle, queues_of, solved_count


@login_required
def puzzles(request: SignedInRequest) -> HttpResponse:
    throttle_replay(player_of(request))
    wanted, queues = _game_param(request), queues_of(request.user.pk)
    returning = [time for queue in queues.values() for time in queue.returning]
    context = {
        "games": [GAMES[game] for game, queue in queues.items() if queue.due],
        "due": sum(len(queue.due) for queue in queues.values()),
        "solved": solved_count(request.user.pk),
        "returning": len(returning),
        "first_return": min(returning, default=None),
        "uncoached": sum(queue.uncoached for queue in queues.values()),
    }
    # When the chosen game has none left, another's follow.
    for game in sorted(queues, key=lambda game: game != wanted):
        for puzzle in queues[game].due:
            with suppress(Unreplayable):
                return render(request, "puzzles/puzzle.html", context | _shown(puzzle))
    return render(request, "puzzles/none.html", context | {"games": [GAMES[g] for g in queues]})


def _game_param(request: SignedInRequest) -> Any:
    games = offered_game_choices()
    fault = _("In this address, “%(name)s” must be one of these: %(values)s.")
    field = forms.ChoiceField(choices=games)
    return query_param(request, "game", field, fault, values=", ".join(dict(games)))


def _shown(puzzle: Puzzle) -> dict[str, Any]:
    attempt = Attempt.objects.select_related("challenge").get(pk=puzzle.attempt_id)
    at = puzzle.mistake["at"]
    views = [step.position.view() for step in attempt.playthrough.steps()[: at + 1]]
    return {
        "game": GAMES[attempt.game],
        "attempt": attempt,
        "number": at + 1,
        "gone": _cards_gone(views),
        "has_returned": puzzle.progress is not None,
        "setup": {"attempt": attempt.pk, "at": at, "view": views[-1]},
    }


def _cards_gone(views: list[View]) -> list[Card]:
    """Seen earlier, and no longer. The coach remembers them, so its puzzle must show them."""
    gone = set().union(*map(_cards_in, views)) - _cards_in(views[-1])
    return sorted(gone, key=lambda card: (RANK_OF[card], card))


def _cards_in(view: View) -> set[Card]:
    shown = chain(view.values(), *view["columns"])
    return {each for each in shown if isinstance(each, str) and each in RANK_OF}
