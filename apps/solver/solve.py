"""Solves any position of any game."""

from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.engine.position import Position
from apps.solver.games import SOLVERS
from apps.solver.solution import Solution


def solve(position: Position) -> Solution:
    return SOLVERS[position.game].solve(position)


def warm_up() -> None:
    """Checks that each game has a solver, and compiles every kernel or loads it from the cache."""
    if missing := [game for game in GAMES if game not in SOLVERS]:
        raise NotImplementedError(
            f"No solver for: {', '.join(missing)}. "
            "Every game of the engine needs an entry in SOLVERS, in apps/solver/games.py."
        )
    for game, rules in GAMES.items():
        SOLVERS[game].warm_up(rules.deal(shuffled(game, "warm-up")))
