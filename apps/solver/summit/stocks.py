"""What the stock may become, laid out with a lane for each possibility.

Drawing a rank leads a fixed number of lanes back, its *step*. No step is shorter than a row, so a
whole row of lanes can be averaged at once from the rows before it.
"""

from random import Random
from typing import NamedTuple, Self

import numpy as np

from apps.engine.cards import Card
from apps.solver.kernels import Array
from apps.solver.summit.lanes import LANES
from apps.solver.summit.tableau import RANKS, ranks_of

# A player who knows the order expects about 5% too much, and one who takes the draws to be
# independent 20% too little. This blend of the two agrees with the exact pass on average.
FORESIGHT = 0.85


class Stocks(NamedTuple):
    sizes: Array  # [lane]: the cards left.
    chances: Array  # [lane, rank]: that it is drawn next.
    steps: Array  # [rank]

    @classmethod
    def all_within(cls, stock: tuple[Card, ...]) -> Self:
        """Every choice of ranks that `stock` can be drawn down to."""
        counts, steps = _counts(stock), _steps(stock)
        choices = np.indices(counts + 1).reshape(RANKS, -1).T
        left = np.zeros((lanes_within(stock), RANKS))
        left[LANES + choices @ steps] = choices
        sizes = left.sum(axis=1)
        return cls(sizes, left / np.maximum(sizes, 1)[:, None], steps)

    @classmethod
    def sampled(cls, stock: tuple[Card, ...]) -> Self:
        """A row for each size, and in it a lane for each of some orders.

        In the first `len(stock)` lanes, each card comes once at each place. Lanes past those repeat.
        """
        ranks = np.sort(ranks_of(stock))
        rng, size = Random(ranks.tobytes()), len(stock)
        cards, places = (np.array(rng.sample(range(size), size)) for _ in range(2))
        orders = ranks[cards[(places[:, None] + np.arange(LANES)) % size]]  # [left - 1, lane]
        drawn = np.eye(RANKS)[orders]
        sizes = np.arange(size + 1)
        shares = drawn.cumsum(axis=0) / sizes[1:, None, None]
        chances = np.zeros((size + 1, LANES, RANKS))
        chances[1:] = FORESIGHT * drawn + (1 - FORESIGHT) * shares
        return cls(sizes.repeat(LANES), chances.reshape(-1, RANKS), np.full(RANKS, LANES))


def lane_of(rest: tuple[Card, ...], stock: tuple[Card, ...]) -> int:
    """Where `rest` is in `Stocks.all_within(stock)`. The first row is a margin for loads."""
    return LANES + int(_counts(rest) @ _steps(stock))


def lanes_within(stock: tuple[Card, ...]) -> int:
    return (lane_of(stock, stock) // LANES + 1) * LANES


def _counts(stock: tuple[Card, ...]) -> Array:
    return np.bincount(ranks_of(stock), minlength=RANKS)


def _steps(stock: tuple[Card, ...]) -> Array:
    """Each rank's count is a digit of the lane's number.

    The lowest digits would step within a row. So each also adds the first place value that
    is a row or more, which keeps the numbers distinct and wastes a few rows.
    """
    counts = _counts(stock)
    order = np.argsort(counts, kind="stable")
    places = np.cumprod([1, *(counts[order] + 1)])
    long_enough = min(places[places >= LANES], default=LANES)
    steps = np.empty(RANKS, np.int64)
    steps[order] = np.where(places < LANES, places + long_enough, places)[:RANKS]
    return steps
