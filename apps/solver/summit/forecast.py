"""Expected scores, for a player who knows which cards the stock holds but not their order.

While the stock is large, each size of it has an estimate of its own, made from the cards that it
then holds. From the first size that fits the budget, one exact pass serves all the rest.
"""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from apps.engine.position import DRAW, Column, Move
from apps.engine.summit import Summit
from apps.solver.kernels import Array
from apps.solver.studies import study
from apps.solver.summit.averaging import PARTS_PER_POINT, Rings, points_ahead, tableau_for_rings
from apps.solver.summit.lanes import LANES
from apps.solver.summit.runs import Run, best_run
from apps.solver.summit.search import ShapeValues
from apps.solver.summit.stocks import Stocks, lane_of, lanes_within

# The exact pass's budget. Its time goes by its lanes.
MOST_LANES, MOST_BYTES = 640, 180_000_000
BYTES_PER_LANE = 2

# Uncorrected, estimates sink by a few points at each draw, which would read as bad luck.
DRIFT_PER_DRAW, USUAL_EXACT_STOCK = 4 * PARTS_PER_POINT, 9

NO_CLEARS = np.empty(0, np.int32)


class Forecast:
    """Answers for a deal and for every position that can follow it."""

    def __init__(self, deal: Summit) -> None:
        self._deal, self._tableau = deal, tableau_for_rings(deal.columns)
        self._points: dict[int, Array] = {}

    def work_out_all(self) -> None:
        """Whatever is not worked out now is worked out when a position first needs it."""
        for left in range(len(self._deal.stock) + 1):
            self._ahead(left)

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
        return len(position.stock) <= self._exact_from

    def best_run(self, position: Summit) -> list[Move]:
        return self._best_run(position).moves

    def _best_run(self, position: Summit) -> Run:
        points, lane = self._ahead(len(position.stock))
        values = ShapeValues(points, NO_CLEARS)
        return best_run(self._tableau, values, position, lane=lane, parts_per_point=PARTS_PER_POINT)

    def _drawing(self, position: Summit) -> float:
        points, lane = self._ahead(len(position.stock))
        ahead = int(points[self._tableau.shape_of(position.columns), lane])
        return position.score + ahead / PARTS_PER_POINT

    def _ahead(self, left: int) -> tuple[Array, int]:
        """[shape, lane]: the points to be expected from drawing, and the lane of this stock."""
        size, exact = max(left, self._exact_from), left <= self._exact_from
        if size not in self._points:
            self._points[size] = (_exact if exact else _estimate)(_with_left(self._deal, size))
        return self._points[size], left if exact else 0

    @cached_property
    def _exact_from(self) -> int:
        return int(_largest_exact_stock(self._deal)[0])


@study(kept_in_memory=2)
def _exact(deal: Summit) -> Array:
    """[shape, cards left]"""
    lanes = [lane_of(_with_left(deal, n).stock, deal.stock) for n in range(len(deal.stock) + 1)]
    return points_ahead(_rings(deal.columns), Stocks.all_within(deal.stock), lanes)


@study(kept_in_memory=LANES)
def _estimate(deal: Summit) -> Array:
    """[shape, 0]"""
    size = len(deal.stock)
    lanes = [size * LANES + order for order in range(size)]
    points = points_ahead(_rings(deal.columns), Stocks.sampled(deal.stock), lanes)
    mean: Array = points.mean(axis=1, keepdims=True)
    mean[1:] -= DRIFT_PER_DRAW * max(size - USUAL_EXACT_STOCK, 0)  # Shape 0 has its bonus.
    return mean.clip(min=0).round().astype(np.int16)


@study(kept_in_memory=LANES)
def _largest_exact_stock(deal: Summit) -> Array:
    """Goes from the top, so whether a stock is within it depends only on cards already drawn."""
    most = min(MOST_LANES, MOST_BYTES // (_rings(deal.columns).blocks * BYTES_PER_LANE))
    size = len(deal.stock)
    while size and lanes_within(_with_left(deal, size).stock) > most:
        size -= 1
    return np.array([size])


@lru_cache(1)
def _rings(columns: tuple[Column, ...]) -> Rings:
    return Rings.of(tableau_for_rings(columns))


def _with_left(deal: Summit, left: int) -> Summit:
    return replace(deal, stock=deal.stock[len(deal.stock) - left :])
