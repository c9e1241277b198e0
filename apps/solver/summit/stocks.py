"""What the stock may become, with a lane for each possibility, and the mean over its next draw.

Drawing leads from a lane to one in an earlier row, so a whole row can be averaged at once.
"""

from random import Random
from typing import NamedTuple, Self

import numpy as np

from apps.engine.cards import Card
from apps.solver.kernels import Array, kernel, lowest_bit
from apps.solver.summit.lanes import (
    LANES,
    WHOLE,
    add_weighted,
    higher,
    load,
    load_from,
    minus,
    no_totals,
    part_of,
    plus,
    rounded,
    store,
)
from apps.solver.summit.tableau import RANKS, ranks_of

# A player who knows the order expects about 5% too much, and one who takes the draws to be
# independent 20% too little. This blend of the two agrees with the exact pass on average.
FORESIGHT = 0.87


class Stocks(NamedTuple):
    """A *draw* here is that of one rank from the lanes of one row."""

    sizes: Array  # [lane]: the cards left.
    rank_bits: int  # One for each rank in the stock.
    rows_drawn_to: int  # No draw leads to a later row.
    is_exact: bool
    firsts: Array  # [row]: its first draw.
    ranks: Array  # [draw]
    sources: Array  # [draw]: the lane to which it leads from the row's first.
    chances: Array  # [draw, lane]
    parts: Array  # [row * RANKS + rank, lane]: a sample's chances, out of WHOLE.

    @classmethod
    def all_within(cls, stock: tuple[Card, ...]) -> Self:
        """Every choice of ranks that `stock` can be drawn down to."""
        counts, steps = _counts(stock), _steps(stock)
        choices = np.indices(list(counts + 1)).reshape(RANKS, -1).T
        left = np.zeros((lanes_within(stock), RANKS), np.int64)
        left[LANES + choices @ steps] = choices
        sizes = left.sum(axis=1)
        return cls._of(sizes, left / np.maximum(sizes, 1)[:, None], steps, is_exact=True)

    @classmethod
    def sampled(cls, stock: tuple[Card, ...]) -> Self:
        """A row for each size, and a lane for each of some orders, chosen from the ranks alone.

        In the first `len(stock)` lanes each card comes once at each place. The rest are repeats.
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
        steps = np.full(RANKS, LANES)
        return cls._of(sizes.repeat(LANES), chances.reshape(-1, RANKS), steps, is_exact=False)

    @classmethod
    def _of(cls, sizes: Array, chances: Array, steps: Array, *, is_exact: bool) -> Self:
        """`chances` is by lane and rank. Drawing a rank leads its step of lanes back."""
        by_row = chances.reshape(-1, LANES, RANKS).transpose(0, 2, 1)
        rows, ranks = np.nonzero(by_row.any(axis=2))
        return cls(
            sizes,
            sum(1 << rank for rank in set(ranks.tolist())),
            len(by_row) if is_exact else len(by_row) - 1,
            is_exact,
            np.searchsorted(rows, np.arange(len(by_row) + 1)),
            ranks.copy(),
            rows * LANES - steps[ranks],
            np.ascontiguousarray(by_row[rows, ranks], np.float32),
            np.ascontiguousarray((by_row * WHOLE).round().reshape(-1, LANES), np.uint16),
        )


@kernel
def average_draws(stocks: Stocks, scores: Array, openings: Array, opening_bits: int) -> None:
    """Fills block 0. After each draw, the player opens the best run that fits, or draws again."""
    width = scores.shape[1]
    if stocks.is_exact:
        for row in range(width // LANES):
            totals = no_totals()
            for draw in range(stocks.firsts[row], stocks.firsts[row + 1]):
                source = stocks.sources[draw]
                opening = load_from(scores, openings[stocks.ranks[draw]] * width + source)
                best = higher(opening, load_from(scores, source))
                totals = add_weighted(stocks.chances, draw, best, totals)
            store(scores, row, rounded(totals))
        return

    # Every rank leads to the same lane, so only those that open a run change its score.
    ahead = rounded(no_totals())
    store(scores, 0, ahead)
    for row in range(1, width // LANES):
        drawing_again, ranks = ahead, opening_bits
        while ranks:
            rank = lowest_bit(ranks)
            ranks &= ranks - 1
            opening = load_from(scores, openings[rank] * width + (row - 1) * LANES)
            gain = minus(higher(opening, drawing_again), drawing_again)
            ahead = plus(ahead, part_of(gain, load(stocks.parts, row * RANKS + rank)))
        store(scores, row, ahead)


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
