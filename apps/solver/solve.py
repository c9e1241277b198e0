"""Solves any position of either game."""

from apps.engine.decks import shuffled
from apps.engine.position import Position
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.solver.solution import Solution
from apps.solver.summit import players as summit_players
from apps.solver.summit.plan import Plan
from apps.solver.sunflower import players as sunflower_players
from apps.solver.sunflower.board import board_of, moves_of, stock_of
from apps.solver.sunflower.shorten import shorten
from apps.solver.sunflower.verdict import DEFAULT_BUDGET, decide


def solve(position: Position) -> Solution:
    if isinstance(position, Summit):
        plan = Plan(position)
        return Solution(plan.winnable(position), plan.par(position), plan.best_line(position))
    assert isinstance(position, Sunflower)
    return solve_sunflower(position)


def solve_sunflower(position: Sunflower, budget: int = DEFAULT_BUDGET) -> Solution:
    board, stock = board_of(position), stock_of(position)
    winnable, steps, _ = decide(board, stock, budget)
    return Solution(winnable, None, moves_of(position, shorten(board, stock, steps)))


def warm_up() -> None:
    """Compiles every kernel, or loads it from Numba's cache."""
    summit = Summit.deal(shuffled(Summit.game, "warm-up"))
    solve(summit)
    summit_players.simple_win_rate(summit)
    sunflower = Sunflower.deal(shuffled(Sunflower.game, "warm-up"))
    solve(sunflower)
    sunflower_players.fair_score(sunflower)
