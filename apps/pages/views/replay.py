"""The pages on which a game is watched again."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.accounts.players import player_of
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.refusals import NotFound
from apps.games.registry import GAMES
from apps.play import lookup
from apps.play.throttle import throttle_replay
from apps.puzzles import queues
from apps.races import listings, progress
from apps.races.documents import race_document
from apps.races.models import Race
from apps.reviews import readings, replays


def review(request: HttpRequest, id: UUID) -> HttpResponse:
    player = throttle_replay(player_of(request))
    attempt = lookup.readable(player, id)
    if not attempt.over:
        return redirect("pages:attempt", id)
    entry = listings.entry_of(attempt, player.user_id)
    if entry and attempt.waits_for_others:
        return redirect("pages:race", entry.round.race_id)
    own = attempt.belongs_to(player)
    readings.note_reading(player, attempt)
    gives_puzzles = own and player.user_id and queues.sources(player.user_id).filter(pk=id).exists()
    setup = {
        "replay": replays.played_line(attempt),
        "deal": {"attempt": id},
        "own": own,
        "gives_puzzles": bool(gives_puzzles),
    }
    context = {
        "heading": pgettext("noun", "Review"),
        "game": GAMES[attempt.game],
        "attempt": attempt,
        "challenge": attempt.challenge,
        "entry": entry,
        "followed_race": entry and _followed(entry.round.race, player.user_id),
        "setup": setup,
    }
    return render(request, "table/replay.html", context)


def _followed(race: Race, user_id: int | None) -> dict[str, Any] | None:
    """What the page needs to offer a rematch, if this reader may yet be wanted in one."""
    if user_id is None or not race.racers.attending().filter(user=user_id).exists():
        return None
    if race.rematch and race.rematch.finished:
        return None
    return {"race": race_document(progress.advance(race), user_id), "now": clock.now().isoformat()}


def best_line(request: HttpRequest, id: UUID) -> HttpResponse:
    throttle_replay(player_of(request))
    challenge = Challenge.objects.find(id)
    replay = replays.best_line_of_challenge(challenge)
    if not replay["moves"]:
        raise NotFound(_("The solver has no line for this deal."))
    setup = {"replay": replay, "deal": {"challenge": id}, "own": False}
    context = {
        "heading": _("Best line"),
        "game": GAMES[challenge.game],
        "challenge": challenge,
        "setup": setup,
    }
    return render(request, "table/replay.html", context)
