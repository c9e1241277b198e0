"""One pass over every shape, which averages over the draws of many stocks at once.

A *block* holds a score for each lane of `Stocks`. A *take* is the removal of one column's card from
one shape. It has a block for each length of run that can come before it, or only one if no card can
follow it. A block counts the take's own card as a run's first, and its reader adds the rest.
A take is written once and read a stride later, so each column keeps its takes in a ring.
"""

from itertools import pairwise, starmap
from typing import NamedTuple, Self

import numpy as np

from apps.engine.position import COLUMNS, Column
from apps.engine.summit import BONUS_PER_STOCK_CARD, POINTS_PER_RUN_STEP, fits
from apps.solver.kernels import Array, kernel, lowest_bit, plain_int
from apps.solver.summit.lanes import LANES, aligned_zeros, filled, higher, load, plus, store
from apps.solver.summit.stocks import Stocks, average_draws
from apps.solver.summit.tableau import FITS, MOST_CARDS, RANKS, TALLEST, Tableau

# The highest score, in quarters, still fits a lane.
PARTS_PER_POINT = 4
STEP = POINTS_PER_RUN_STEP * PARTS_PER_POINT

# Before the rings come the points ahead of a draw, and a spare block for each rank.
DRAWING, SPARE, RINGS = 0, 1, 1 + RANKS


class Rings(NamedTuple):
    tops: Array  # [shape, column]: the rank that it shows.
    lengths: Array  # [shape, column]: the blocks of its take, or 0 if it is empty.
    starts: Array  # [shape, column]: the first of them.
    followers: Array  # [shape, column]: a bit for each column whose card can come next.
    strides: Array
    blocks: int

    @classmethod
    def of(cls, tableau: Tableau) -> Self:
        slowest_first = np.argsort(-tableau.strides[:COLUMNS])
        digits = np.indices(list(tableau.heights[slowest_first] + 1), np.uint8)
        heights = digits.reshape(COLUMNS, -1)[np.argsort(slowest_first)].T
        tops = np.ascontiguousarray(tableau.exposed[np.arange(COLUMNS), heights])
        lengths = np.ascontiguousarray(heights > 0, np.uint8)
        followers = np.zeros_like(lengths)
        _follow_runs(tops, tableau.strides, lengths, followers)
        starts, blocks = np.empty(tops.shape, np.int32), RINGS
        for column, stride in enumerate(tableau.strides[:COLUMNS]):
            before = np.append(0, lengths[:, column].cumsum(dtype=np.int64))
            size = (before[stride + 1 :] - before[: -stride - 1]).max(initial=1)
            starts[:, column] = blocks + before[:-1] % size
            blocks += int(size) + MOST_CARDS  # The last take may run past the end.
        return cls(tops, lengths, starts, followers, tableau.strides, blocks)


def tableau_for_rings(columns: tuple[Column, ...]) -> Tableau:
    """The longest strides have the largest rings, so they go to the columns in fewest runs."""
    cards = [card for column in columns for card in column]
    links = [
        sum(fits(card, other) for card in column for other in cards)
        + TALLEST * sum(starmap(fits, pairwise(column)))
        for column in columns
    ]
    tableau, order = Tableau.of(columns), np.argsort(np.negative(links), kind="stable")
    strides = np.cumprod([1, *(tableau.heights[order] + 1)])
    return tableau._replace(strides=strides[[*np.argsort(order), COLUMNS]])


def points_ahead(rings: Rings, stocks: Stocks, lanes: list[int]) -> Array:
    """[shape, one of `lanes`]: the quarter points to be expected from drawing, with best play."""
    scores = aligned_zeros(rings.blocks, len(stocks.sizes))
    scores[DRAWING] = stocks.sizes * BONUS_PER_STOCK_CARD * PARTS_PER_POINT
    points = np.empty((len(rings.tops), len(lanes)), np.int16)
    _average(rings, stocks, scores, np.empty(RANKS, np.int64), np.array(lanes), points)
    return points


@kernel
def _follow_runs(tops: Array, strides: Array, lengths: Array, followers: Array) -> None:
    for shape in range(len(tops) - 1, 0, -1):
        for column in range(COLUMNS):
            length = lengths[shape, column]
            if length:
                after, fitting, found = shape - strides[column], FITS[tops[shape, column]], 0
                for other in range(COLUMNS):
                    fits = fitting >> tops[after, other] & 1
                    lengths[after, other] = max(lengths[after, other], (length + 1) * fits)
                    found |= fits << other
                followers[shape, column] = found
                if not found:
                    lengths[shape, column] = 1


@kernel
def _average(
    rings: Rings,
    stocks: Stocks,
    scores: Array,  # [block, lane]
    openings: Array,  # [rank]: the block of the best run that it opens.
    lanes: Array,
    points: Array,
) -> None:
    tops, lengths, starts, followers, strides, _ = rings
    rows, zero = stocks.rows_drawn_to, plain_int(0)
    for shape in range(len(tops)):
        opened = zero
        for rank in range(RANKS):
            openings[rank] = DRAWING
        for column in range(COLUMNS):
            ranks, take = FITS[tops[shape, column]] & stocks.rank_bits, starts[shape, column]
            opened |= ranks
            while ranks:
                rank = lowest_bit(ranks)
                ranks &= ranks - 1
                if openings[rank] == DRAWING:
                    openings[rank] = take
                else:
                    _keep_higher(
                        scores, rows, SPARE + rank, openings[rank], zero, plain_int(take), zero
                    )
                    openings[rank] = SPARE + rank

        if shape:  # Shape 0 has its bonus.
            average_draws(stocks, scores, openings, opened)
        for index in range(len(lanes)):
            points[shape, index] = scores[DRAWING, lanes[index]]

        # A run that arrives here from a column may stop, or go on with any card that fits.
        for column in range(COLUMNS):
            earlier = shape + strides[column]
            for run in range(1, lengths[earlier, column] + 1 if earlier < len(tops) else 0):
                block, others = starts[earlier, column] + run - 1, followers[earlier, column]
                best, gain = plain_int(DRAWING), plain_int(STEP)
                if not others:
                    _keep_higher(scores, rows, block, best, gain, best, gain)
                while others:
                    other = lowest_bit(others)
                    going_on = starts[shape, other] + min(run, lengths[shape, other] - 1)
                    _keep_higher(scores, rows, block, best, gain, going_on, STEP * (run + 1))
                    best, gain, others = block, zero, others & others - 1


@kernel
def _keep_higher(
    scores: Array, rows_used: int, block: int, first: int, gain: int, second: int, more: int
) -> None:
    rows = scores.shape[1] // LANES
    for row in range(rows_used):
        one = plus(load(scores, first * rows + row), filled(gain))
        other = plus(load(scores, second * rows + row), filled(more))
        store(scores, block * rows + row, higher(one, other))
