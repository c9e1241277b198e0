"""A deal's difficulty is how often a simple player who sees only face-up cards wins it."""

from bisect import bisect_right

from apps.solver.games import SOLVERS

DIFFICULTIES = ("hard", "medium", "easy")


def difficulty_of(game: str, win_rate: float) -> str:
    return DIFFICULTIES[bisect_right(SOLVERS[game].difficulty_thresholds, win_rate)]
