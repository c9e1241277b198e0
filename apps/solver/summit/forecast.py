"""Expected scores, for a player who knows which cards the stock holds but not their order."""

import numpy as np

from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit
from apps.solver.studies import study
from apps.solver.summit.runs import Run, best_run
from apps.solver.summit.search import ShapeValues, search
from apps.solver.summit.tableau import Tableau

PARTS_PER_POINT = 4
NO_CLEARS = np.empty(0, np.int32)


@study
def expected_points(deal: Summit):
    return search(Tableau.of(deal.columns), deal.stock, order_known=False).points * PARTS_PER_POINT


class Forecast:
    """Answers for a deal and for every position that can follow it."""

    def __init__(self, deal: Summit) -> None:
        self._tableau = Tableau.of(deal.columns)
        self._values = ShapeValues(expected_points(deal), NO_CLEARS)

    def expected(self, position: Summit) -> float:
        # A won game's score holds its bonus already.
        ahead = 0 if position.won else self._best_run(position).value
        return position.score + ahead / PARTS_PER_POINT

    def expected_by_move(self, position: Summit) -> dict[Move, float]:
        """A draw's is the mean over the cards that might come."""
        return {
            move: self._drawing(position) if move == DRAW else self.expected(position.play(move))
            for move in position.legal()
        }

    def is_exact(self, position: Summit) -> bool:
        return len(position.stock) <= 11

    def best_run(self, position: Summit) -> list[Move]:
        return self._best_run(position).moves

    def _best_run(self, position: Summit) -> Run:
        return best_run(self._tableau, self._values, position, parts_per_point=PARTS_PER_POINT)

    def _drawing(self, position: Summit) -> float:
        shape = self._tableau.shape_of(position.columns)
        ahead = int(self._values.points[shape, len(position.stock) - 1])
        return position.score + ahead / PARTS_PER_POINT
