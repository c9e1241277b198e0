"""The exhaustive search: one pass over every shape, from empty columns upwards.

Which runs a shape allows does not depend on the stock. So each is found once, and scored for every
size of stock at the same time.
"""

from typing import NamedTuple, Self

import numpy as np

from apps.engine.cards import Card
from apps.engine.position import COLUMNS
from apps.engine.summit import BONUS_PER_STOCK_CARD, POINTS_PER_RUN_STEP
from apps.solver.kernels import Array, kernel, lowest_bit
from apps.solver.summit.lanes import (
    HIGHEST,
    LANES,
    filled,
    higher,
    load,
    lower,
    plus,
    shifted,
    store,
)
from apps.solver.summit.tableau import ABOVE, BELOW, MOST_CARDS, NO_CARD, RANKS, Tableau, ranks_of

PROBABILITY_BITS = 16


class ShapeValues(NamedTuple):
    """What lies ahead when a run ends, by its last shape and the cards left in the stock."""

    points: Array  # [shape, left - 1]: the points still to come.
    clears: Array  # [shape]: bit `left` is set if the columns can still be cleared.


class Draws(NamedTuple):
    """The stock, by rank. A draw is numbered by the cards that it leaves."""

    fit_bits: Array  # [rank]: a bit for each draw that it fits.
    fit_lanes: Array  # [rank, draw]: HIGHEST where it fits, else 0.
    probabilities: Array  # [rank]: its share of the stock.

    @classmethod
    def of(cls, stock: tuple[Card, ...]) -> Self:
        ranks = ranks_of(reversed(stock))
        fits = np.zeros((RANKS + 1, LANES), np.int16)
        fits[BELOW[ranks], np.arange(len(ranks))] = fits[ABOVE[ranks], np.arange(len(ranks))] = 1
        probabilities = (np.bincount(ranks, minlength=RANKS) << PROBABILITY_BITS) // max(
            len(ranks), 1
        )
        return cls(fits @ (1 << np.arange(LANES)), fits * HIGHEST, probabilities)


class Takes(NamedTuple):
    """What taking a column's card from a shape leads to.

    Each is written once and read a stride later, so a column needs only a short ring of slots.
    Their endings are packed one after another in a second ring, which the cache can follow.
    """

    openings: Array  # [slot, left]: the best points if this card begins its run.
    endings: Array  # [start + more, left]: the best points after exactly `more` further cards.
    starts: Array  # [slot]
    lengths: Array  # [slot]: how many values of `more` there are.
    clears: Array  # [slot]: as in `ShapeValues`, over every ending.
    firsts: Array  # [column]: its ring's first slot.
    masks: Array  # [column]: its ring's size, a power of two, less one.

    @classmethod
    def for_(cls, tableau: Tableau) -> Self:
        sizes = [1 << (stride + 1).bit_length() for stride in tableau.strides[:COLUMNS].tolist()]
        slots = sum(sizes)
        return cls(
            np.zeros((slots, LANES), np.int16),
            np.empty((slots * MOST_CARDS, LANES), np.int16),
            np.zeros(slots, np.uint32),
            np.zeros(slots, np.uint8),
            np.zeros(slots, np.uint32),
            np.cumsum([0, *sizes], dtype=np.uint32),
            np.array(sizes, np.uint32) - 1,
        )


def search(tableau: Tableau, stock: tuple[Card, ...], *, order_known: bool) -> ShapeValues:
    """Without the order, the points are an average that takes each draw to be independent."""
    shapes = tableau.strides[-1]
    values = ShapeValues(np.empty((shapes, LANES), np.int16), np.empty(shapes, np.int32))
    values.points[0] = BONUS_PER_STOCK_CARD * np.arange(1, LANES + 1)
    by_rank = np.zeros((RANKS + 1, LANES), np.int16)
    scratch = (*np.zeros((5, COLUMNS), np.uint32), np.zeros(RANKS + 1, np.int64))
    _search(tableau, Draws.of(stock), order_known, values, Takes.for_(tableau), by_rank, *scratch)
    return values


@kernel
def _search(
    tableau: Tableau,
    draws: Draws,
    order_known: bool,
    values: ShapeValues,
    takes: Takes,
    by_rank: Array,  # [rank, draw]: the best opening if that rank is drawn.
    heights: Array,
    tops: Array,  # [column]: the rank that it shows.
    taken: Array,  # [column]: the rank that last left it.
    slots: Array,  # [column]: where its take from this shape is.
    cursors: Array,  # [column]: where its next endings go.
    showing: Array,  # [rank]: a bit for each column that shows it.
) -> None:
    for column in range(COLUMNS):
        tops[column], taken[column] = NO_CARD, tableau.exposed[column, 1]
        cursors[column] = takes.firsts[column] * MOST_CARDS

    for shape in range(len(values.clears)):
        # After each draw, open the best run that fits, or draw again.
        ahead, clearing = filled(0), 0
        for column in range(COLUMNS):
            slots[column] = takes.firsts[column] + (shape & takes.masks[column])
            opening = load(takes.openings, slots[column])
            ahead = higher(ahead, lower(opening, load(draws.fit_lanes, tops[column])))
            clearing |= takes.clears[slots[column]] & draws.fit_bits[tops[column]]
        clears = values.clears[shape] = -2 * (clearing & -clearing) if shape else -1
        if shape and order_known:
            ahead = higher(ahead, shifted(ahead, 1))
            ahead = higher(ahead, shifted(ahead, 2))
            ahead = higher(ahead, shifted(ahead, 4))
            store(values.points, shape, higher(ahead, shifted(ahead, 8)))
        elif shape:
            _average(
                takes.openings, slots, tops, draws.probabilities, by_rank, values.points[shape]
            )
        stopping = shifted(load(values.points, shape), 1)

        # A run that arrives here from a column may stop, or go on with any card that fits.
        for column in range(COLUMNS):
            if taken[column] == NO_CARD:
                continue
            slot = takes.firsts[column] + (shape + tableau.strides[column] & takes.masks[column])
            start = takes.starts[slot] = cursors[column]
            store(takes.endings, start, stopping)
            opening, length, clearing = plus(stopping, filled(POINTS_PER_RUN_STEP)), 1, clears
            fitting = showing[BELOW[taken[column]]] | showing[ABOVE[taken[column]]]
            while fitting:
                source = slots[lowest_bit(fitting)]
                fitting &= fitting - 1
                clearing |= takes.clears[source]
                more, run = 0, POINTS_PER_RUN_STEP
                while more < takes.lengths[source]:
                    ending = load(takes.endings, takes.starts[source] + more)
                    more += 1
                    run += POINTS_PER_RUN_STEP * (more + 1)
                    opening = higher(opening, plus(ending, filled(run)))
                    if more < length:
                        ending = higher(ending, load(takes.endings, start + more))
                    store(takes.endings, start + more, ending)
                length = max(length, more + 1)
            store(takes.openings, slot, opening)
            takes.lengths[slot], takes.clears[slot] = length, clearing
            has_room = start + length + MOST_CARDS <= takes.firsts[column + 1] * MOST_CARDS
            cursors[column] = start + length if has_room else takes.firsts[column] * MOST_CARDS

        # The next shape, by adding one with a carry from column to column.
        for column in range(COLUMNS):
            height = heights[column] = 0 if taken[column] == NO_CARD else heights[column] + 1
            showing[tops[column]] &= ~(1 << column)
            tops[column] = tableau.exposed[column, height]
            taken[column] = tableau.exposed[column, height + 1]
            showing[tops[column]] |= 1 << column
            if height:
                break


@kernel
def _average(
    openings: Array, slots: Array, tops: Array, probabilities: Array, by_rank: Array, points: Array
) -> None:
    for rank in range(RANKS):
        store(by_rank, rank, filled(0))
    for column in range(COLUMNS):
        opening = load(openings, slots[column])
        for rank in BELOW[tops[column]], ABOVE[tops[column]]:
            store(by_rank, rank, higher(opening, load(by_rank, rank)))
    ahead = 0
    for draw in range(LANES):
        total = 1 << PROBABILITY_BITS - 1
        for rank in range(RANKS):
            total += probabilities[rank] * max(ahead, by_rank[rank, draw])
        ahead = points[draw] = total >> PROBABILITY_BITS
