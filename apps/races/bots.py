"""Plays a bot's stored line at a person's pace. Any process may do so, and several at once.

When each move is due follows from the round's start, so nothing has to run on time.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from random import Random
from typing import NamedTuple
from uuid import UUID

from apps.accounts.players import Player
from apps.core import clock
from apps.core.refusals import Finished, NotFound, Stale
from apps.deal_pool.models import Strength
from apps.engine.games import GAMES
from apps.engine.position import Move
from apps.play import endings, lookup
from apps.play.batches import Batch
from apps.play.models import Attempt
from apps.play.moves import make_moves

# The same in every language, like a player's name. No player's holds a space.
NAMES = {
    Strength.EASY.value: "Marmot Bot",
    Strength.MEDIUM.value: "Ibex Bot",
    Strength.HARD.value: "Eagle Bot",
}

# The usual seconds before a move: after new cards, between two moves that score, and otherwise.
STUDYING, FOLLOWING_UP, MOVING = 3.5, 0.8, 1.6
GIVING_UP = timedelta(seconds=6)
SLOWNESS = {Strength.EASY.value: 1.25, Strength.MEDIUM.value: 1.1, Strength.HARD.value: 1.0}
# In a round shorter than this, a bot hurries as a person would.
UNHURRIED_MINUTES = 5


class TimedMove(NamedTuple):
    move: Move
    after: timedelta  # The round's start.
    reveals: bool


def play(
    attempt: Attempt,
    strength: str,
    line: str,
    *,
    starts_at: datetime,
    minutes: int,
    to_the_end: bool = False,
) -> None:
    """Makes the moves that are due or, `to_the_end`, all that the round would have had time for.

    `attempt` may be out of date. If nothing is due, this needs no database.
    """
    if attempt.over:
        return
    now, length = clock.now(), timedelta(minutes=minutes)
    elapsed = length if to_the_end else min(now - starts_at, length)
    moves = timed_moves(attempt.pk, attempt.game, attempt.deck, line, strength, minutes)
    due = [each for each in moves if each.after < elapsed]
    gives_up_after = (moves[-1].after if moves else timedelta()) + GIVING_UP
    with suppress(Finished, NotFound):  # Another process has ended it, or it has been deleted.
        # Another may also move meanwhile, so each batch starts from the log as last seen.
        while not attempt.over and (batch := _first_batch(due[attempt.seq :])):
            # A move that is made late counts as of its own time, even once the round is over.
            with clock.pretend(min(now, starts_at + batch[-1].after)):
                attempt = _make(attempt, [each.move for each in batch])
        if not attempt.over and gives_up_after < elapsed:
            with clock.pretend(min(now, starts_at + gives_up_after)):
                endings.resign(attempt.pk)


@lru_cache(1_000)
def timed_moves(
    attempt_id: UUID, game: str, deck: str, line: str, strength: str, minutes: int
) -> list[TimedMove]:
    """No move's time depends on a later move, or on a card that the bot has not yet seen."""
    rng, position = Random(attempt_id.int), GAMES[game].deal(tuple(deck.split()))
    slowness = SLOWNESS[strength] * min(1, 0.4 + 0.6 * minutes / UNHURRIED_MINUTES)
    moves, seconds, revealed, scored = [], 0.0, True, False
    for move in line.split():
        before, position = position, position.play(move)
        scores = position.score > before.score
        usual = STUDYING if revealed else FOLLOWING_UP if scored and scores else MOVING
        seconds += usual * slowness * rng.triangular(0.4, 2, 0.6)
        revealed, scored = position.hidden < before.hidden, scores
        moves.append(TimedMove(move, timedelta(seconds=seconds), revealed))
    return moves


def _first_batch(moves: list[TimedMove]) -> list[TimedMove]:
    """A move that reveals a card must be the last of its batch."""
    return next((moves[:count] for count, each in enumerate(moves, 1) if each.reveals), moves)


def _make(attempt: Attempt, moves: list[Move]) -> Attempt:
    bot = Player(guest_id=attempt.guest_id)
    try:
        return make_moves(bot, attempt, Batch(attempt.seq, moves))
    except Stale:
        return lookup.owned(bot, attempt.pk)
