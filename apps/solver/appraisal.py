"""All that a challenge needs to know about its deal, and the search for a deal worth setting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from apps.engine.decks import Deck, fresh_seed, shuffled
from apps.engine.games import GAMES
from apps.engine.position import Move, Position
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.solver.difficulty import DIFFICULTIES, difficulty_of, win_rate_of
from apps.solver.lines import confirm_win
from apps.solver.solution import Solution
from apps.solver.solve import solve_sunflower
from apps.solver.summit import players as summit_players
from apps.solver.summit.plan import Plan
from apps.solver.sunflower import players as sunflower_players
from apps.solver.sunflower.verdict import DEFAULT_BUDGET, QUICK_BUDGET


@dataclass(frozen=True, slots=True)
class Appraisal:
    winnable: bool | None
    par: int | None
    line: list[Move]
    fair_score: int
    win_rate: float
    difficulty: str


def appraise(game: str, deck: Deck) -> Appraisal:
    position = GAMES[game].deal(deck)
    return _appraisal(position, _confirmed(position, DEFAULT_BUDGET), win_rate_of(position))


def find_deal(
    game: str, difficulty: str | None = None, seeds: Iterable[str] | None = None
) -> Iterator[tuple[str, Appraisal | None]]:
    """Yields each rejected seed with None, and ends with the first that is fit to publish."""
    if difficulty not in (None, *DIFFICULTIES):
        raise ValueError(f"A difficulty is one of {', '.join(DIFFICULTIES)}, not {difficulty!r}.")
    for seed in iter(fresh_seed, None) if seeds is None else seeds:
        position = GAMES[game].deal(shuffled(game, seed))
        win_rate = win_rate_of(position)
        if difficulty in (None, difficulty_of(game, win_rate)):
            solution = _confirmed(position, QUICK_BUDGET)  # Another deal is cheaper.
            if solution.winnable:
                yield seed, _appraisal(position, solution, win_rate)
                return
        yield seed, None


def _confirmed(position: Position, budget: int) -> Solution:
    """A solution whose claim of a win the engine has checked."""
    if isinstance(position, Summit):
        plan = Plan(position)
        solution = Solution(plan.winnable(position), plan.par(position), plan.best_line(position))
        winning_line = plan.clearing_line(position)
    else:
        assert isinstance(position, Sunflower)
        solution = solve_sunflower(position, budget)
        winning_line = solution.line
    if solution.winnable:
        confirm_win(position, winning_line)
    return solution


def _appraisal(position: Position, solution: Solution, win_rate: float) -> Appraisal:
    if isinstance(position, Summit):
        fair_score = summit_players.fair_score(position)
    else:
        assert isinstance(position, Sunflower)
        fair_score = sunflower_players.fair_score(position)
    difficulty = difficulty_of(position.game, win_rate)
    return Appraisal(
        solution.winnable, solution.par, solution.line, fair_score, win_rate, difficulty
    )
