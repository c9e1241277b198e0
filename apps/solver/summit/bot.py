"""How the demo's bots play."""

from collections.abc import Iterator
from random import Random

from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit


def bot_moves(position: Summit, skill: float, rng: Random) -> Iterator[Move]:
    """Takes the longest run in sight, or now and then any card that fits."""
    while position.status == "playing":
        plays = _plays(position)
        rng.shuffle(plays)
        if rng.random() < skill:
            plays.sort(key=lambda play: -_longest_run(position.play(play)))
        move = plays[0] if plays else DRAW
        position = position.play(move)
        yield move


def _longest_run(position: Summit, depth: int = 6) -> int:
    plays = _plays(position) if depth else []
    return max((1 + _longest_run(position.play(play), depth - 1) for play in plays), default=0)


def _plays(position: Summit) -> list[Move]:
    return [move for move in position.legal() if move != DRAW]
