"""Reads scores and lines out of one search, for its position and every later one."""

from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.solver.solution import Solution
from apps.solver.summit.runs import Run, best_run, line_of_runs
from apps.solver.summit.search import search
from apps.solver.summit.tableau import Tableau


class Plan:
    def __init__(self, position: Summit, *, order_known: bool = True) -> None:
        self._tableau = Tableau.of(position.columns)
        self._values = search(self._tableau, position.stock, order_known=order_known)

    def solution(self, position: Summit) -> Solution:
        return Solution(self.winnable(position), self.par(position), self.best_line(position))

    def par(self, position: Summit) -> int:
        # A won game's score holds its bonus already.
        return position.score + (0 if position.won else self._best_run(position).value)

    def best_run(self, position: Summit) -> list[Move]:
        """The cards to take before the next draw."""
        return self._best_run(position).moves

    def best_line(self, position: Summit) -> list[Move]:
        return line_of_runs(position, self.best_run)

    def winnable(self, position: Summit) -> bool:
        return self._best_run(position, to_clear=True).value > 0

    def clearing_line(self, position: Summit) -> list[Move]:
        return line_of_runs(position, lambda later: self._best_run(later, to_clear=True).moves)

    def _best_run(self, position: Summit, *, to_clear: bool = False) -> Run:
        return best_run(self._tableau, self._values, position, to_clear=to_clear)
