"""Reads scores and lines out of one search, for its position and every later one."""

from typing import Self

import numpy as np

from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.solver.kernels import Array
from apps.solver.solution import Solution
from apps.solver.studies import study
from apps.solver.summit.lanes import LANES
from apps.solver.summit.runs import Run, best_run, line_of_runs
from apps.solver.summit.search import ShapeValues, search
from apps.solver.summit.tableau import Tableau


class Plan:
    def __init__(
        self, position: Summit, *, order_known: bool = True, values: ShapeValues | None = None
    ) -> None:
        self._tableau = Tableau.of(position.columns)
        self._values = values or search(self._tableau, position.stock, order_known=order_known)

    @classmethod
    def shared(cls, deal: Summit) -> Self:
        """For a deal that many games are played on."""
        packed = _hindsight(deal)
        points, clears = np.split(packed, [len(packed) // (LANES + 2) * LANES])
        return cls(deal, values=ShapeValues(points.reshape(-1, LANES), clears.view(np.int32)))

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
        lane = len(position.stock) - 1
        return best_run(self._tableau, self._values, position, lane=lane, to_clear=to_clear)


@study(kept_in_memory=1)
def _hindsight(deal: Summit) -> Array:
    points, clears = search(Tableau.of(deal.columns), deal.stock, order_known=True)
    return np.append(points, clears.view(np.int16))
