"""What the solver of each game provides."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic

from apps.engine.position import Move
from apps.solver.coaching import Advice, Coaching, Evidence
from apps.solver.greedy import greedy_line
from apps.solver.lines import AnyPosition, confirm_win
from apps.solver.solution import Hint, Review, Solution


class Solver(ABC, Generic[AnyPosition]):
    """Threads share one instance, so it keeps no state. A `deal` is a game's first position."""

    @property
    @abstractmethod
    def difficulty_thresholds(self) -> tuple[float, float]:
        """The simple win rates at which medium and easy begin."""

    @abstractmethod
    def solve(self, position: AnyPosition) -> Solution: ...

    @abstractmethod
    def fair_score(self, deal: AnyPosition) -> int:
        """The score of a strong player who cannot see the hidden cards."""

    @abstractmethod
    def simple_win_rate(self, deal: AnyPosition) -> float:
        """How often a simple player who cannot see the hidden cards wins, from 0 to 1."""

    @abstractmethod
    def review(self, deal: AnyPosition, line: list[Move], fair: int | None) -> Review:
        """What was possible. `fair` is the deal's fair score, if already known."""

    def confirmed_solution(self, deal: AnyPosition, *, quick: bool) -> Solution:
        """A solution whose win the engine has replayed. If `quick`, it may give up sooner."""
        solution = self.solve(deal)
        if solution.winnable:
            confirm_win(deal, solution.line)
        return solution

    def hint(self, position: AnyPosition) -> Hint:
        solution = self.solve(position)
        return Hint(solution.line[0] if solution.line else None, solution.winnable, solution.par)

    def coach(self, deal: AnyPosition, line: list[Move], *, resigned: bool) -> Coaching | None:
        """Judges each move by what its player could know. None in a game that has no coach."""
        return None

    def advise(self, deal: AnyPosition, line: list[Move]) -> Advice | None:
        """The coach's move after `line`."""
        return None

    def evidence(self, deal: AnyPosition, line: list[Move]) -> Evidence | None:
        """None in a game whose scouts cannot be told from their moves."""
        return None

    def warm_up(self, deal: AnyPosition) -> None:
        """Calls each of the game's kernels."""
        self.solve(deal)
        self.simple_win_rate(deal)

    def race_line(self, deal: AnyPosition, strength: str, rng: Random) -> list[Move]:
        """The moves of a racing bot, who sees no hidden card. It resigns where they stop."""
        return greedy_line(deal, strength, rng)

    def bot_line(
        self, deal: AnyPosition, best_line: list[Move], skill: float, rng: Random
    ) -> list[Move]:
        """The moves of a demo bot of `skill` 0 to 1: the solver's line, or only its first part."""
        if rng.random() < skill * 0.7:
            return best_line
        return best_line[: int(len(best_line) * rng.uniform(0.2, 0.7))]
