"""All that a challenge needs to know about its deal, and the search for a deal worth setting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from apps.engine.decks import Deck, fresh_seed, shuffled
from apps.engine.games import GAMES
from apps.engine.position import Move, Position
from apps.solver.difficulty import DIFFICULTIES, difficulty_of
from apps.solver.games import SOLVERS
from apps.solver.solution import Solution

# The easiest third of a game's deals may still be lost more often than won.
USUALLY = 0.7
MOST_TRIES = 400


@dataclass(frozen=True, slots=True)
class Appraisal:
    winnable: bool | None
    par: int | None
    line: list[Move]
    fair_score: int
    win_rate: float
    difficulty: str


def appraise(game: str, deck: Deck) -> Appraisal:
    solver, deal = SOLVERS[game], GAMES[game].deal(deck)
    solution = solver.confirmed_solution(deal, quick=False)
    return _appraisal(deal, solution, solver.simple_win_rate(deal))


def find_deal(
    game: str, difficulty: str | None = None, seeds: Iterable[str] | None = None
) -> Iterator[tuple[str, Appraisal | None]]:
    """Yields each rejected seed with None, and ends with the first that is fit to publish."""
    if difficulty not in (None, *DIFFICULTIES):
        raise ValueError(f"A difficulty is one of {', '.join(DIFFICULTIES)}, not {difficulty!r}.")
    solver = SOLVERS[game]
    for seed in iter(fresh_seed, None) if seeds is None else seeds:
        deal = GAMES[game].deal(shuffled(game, seed))
        win_rate = solver.simple_win_rate(deal)
        if difficulty in (None, difficulty_of(game, win_rate)):
            solution = solver.confirmed_solution(deal, quick=True)  # Another deal is cheaper.
            if solution.winnable:
                yield seed, _appraisal(deal, solution, win_rate)
                return
        yield seed, None


def find_winnable(game: str) -> tuple[str, str]:
    """A fresh seed whose win the engine has replayed, and its difficulty. No slow fair score."""
    solver = SOLVERS[game]
    while True:
        deal = GAMES[game].deal(shuffled(game, seed := fresh_seed()))
        if solver.confirmed_solution(deal, quick=True).winnable:
            return seed, difficulty_of(game, solver.simple_win_rate(deal))


def find_easy(game: str) -> tuple[str, str] | None:
    """The same for a deal that the simple player usually wins. None if it finds none in a while."""
    solver = SOLVERS[game]
    least = max(USUALLY, solver.difficulty_thresholds[-1])
    for _ in range(MOST_TRIES):
        deal = GAMES[game].deal(shuffled(game, seed := fresh_seed()))
        win_rate = solver.simple_win_rate(deal)
        if win_rate >= least and solver.confirmed_solution(deal, quick=True).winnable:
            return seed, difficulty_of(game, win_rate)
    return None


def _appraisal(deal: Position, solution: Solution, win_rate: float) -> Appraisal:
    fair_score = SOLVERS[deal.game].fair_score(deal)
    difficulty = difficulty_of(deal.game, win_rate)
    return Appraisal(
        solution.winnable, solution.par, solution.line, fair_score, win_rate, difficulty
    )
