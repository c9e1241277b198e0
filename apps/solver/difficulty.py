"""A deal's difficulty is how often a simple player who sees only face-up cards wins it."""

from bisect import bisect_right

from apps.engine.position import Position
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.solver.summit import players as summit_players
from apps.solver.sunflower import players as sunflower_players

DIFFICULTIES = ("hard", "medium", "easy")

# The win rates at which medium and easy begin, near the terciles that `benchmarks.solver` prints.
THRESHOLDS = {Summit.game: (0.011, 0.22), Sunflower.game: (0.24, 0.70)}


def win_rate_of(position: Position) -> float:
    if isinstance(position, Summit):
        return summit_players.simple_win_rate(position)
    assert isinstance(position, Sunflower)
    return sunflower_players.simple_win_rate(position)


def difficulty_of(game: str, win_rate: float) -> str:
    return DIFFICULTIES[bisect_right(THRESHOLDS[game], win_rate)]
