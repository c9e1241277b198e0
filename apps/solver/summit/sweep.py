"""The exhaustive search: one pass over every shape, from the empty table upwards."""

from typing import NamedTuple

import numpy as np

from apps.engine.position import COLUMNS
from apps.engine.summit import BONUS_PER_STOCK_CARD, POINTS_PER_RUN_STEP
from apps.solver.kernels import Array, kernel, lowest_bit
from apps.solver.summit.lanes import LANES, copy_lanes, raise_lanes
from apps.solver.summit.tableau import NEIGHBOURS, NO_CARD, RANKS, Tableau, ranks_of


class Prospects(NamedTuple):
    """What lies ahead once a run ends, by its last shape and the cards left in the stock."""

    points: Array  # [shape, left]: the points still to come.
    clears: Array  # [shape]: bit `left` is set if the table can still be cleared.


class Tails(NamedTuple):
    """How a run can go on after taking a card, kept for each shape and column.

    An entry is read once, a stride later, so each column has a ring of slots just that long.
    """

    points: Array  # [more, slot, left]: the best prospects after exactly `more` further cards.
    lengths: Array  # [slot]: how many values of `more` are possible.
    clears: Array  # [slot]
    rings: Array  # [column]: its first slot.


def sweep(tableau: Tableau, stock: tuple[str, ...], *, order_known: bool) -> Prospects:
    """The best play's prospects. Without the order, the points are an average over the draws."""
    shapes = tableau.strides[-1]
    prospects = Prospects(np.zeros((shapes, LANES + 1), np.int16), np.empty(shapes, np.int32))
    prospects.points[0] = BONUS_PER_STOCK_CARD * np.arange(LANES + 1)

    rings = np.cumsum([0, *(tableau.strides[:COLUMNS] + 1)])
    slots = rings[-1]
    tails = Tails(
        np.empty((tableau.heights.sum() + 1, slots, LANES), np.int16),
        np.empty(slots, np.int8),
        np.empty(slots, np.int32),
        rings,
    )

    draws = ranks_of(reversed(stock))
    starters = np.zeros(RANKS + 1, np.int64)
    for left, rank in enumerate(draws):
        starters[NEIGHBOURS[rank]] |= 1 << left
    _sweep(
        tableau,
        draws if order_known else np.sort(draws),
        order_known,
        starters,
        prospects,
        tails,
        np.zeros((RANKS + 1, LANES), np.int16),
        np.zeros((4, RANKS + 1), np.int64),
    )
    return prospects


@kernel
def _sweep(
    tableau: Tableau,
    draws: Array,  # [left]: the rank whose draw leaves that many cards.
    order_known: bool,
    starters: Array,  # [rank]: a bit for each draw that it fits.
    prospects: Prospects,
    tails: Tails,
    best_run: Array,  # [rank, left]: the most that a run starting with that rank leads to.
    scratch: Array,
) -> None:
    heights, writing, reading, showing = scratch[0], scratch[1], scratch[2], scratch[3]
    for column in range(COLUMNS):
        reading[column] = tails.rings[column]

    for shape in range(len(prospects.clears)):
        points = prospects.points[shape]
        for rank in range(RANKS):
            copy_lanes(best_run[rank], best_run[NO_CARD])
            showing[rank] = 0

        # Score the runs that start here.
        clearing = 0
        for column in range(COLUMNS):
            writing[column] = reading[column]
            slot = reading[column] + 1
            reading[column] = slot = slot if slot < tails.rings[column + 1] else tails.rings[column]
            rank = tableau.exposed[column, heights[column]]
            if rank != NO_CARD:
                showing[rank] |= 1 << column
                clearing |= tails.clears[slot] & starters[rank]
                run = 0
                for more in range(tails.lengths[slot]):
                    run += POINTS_PER_RUN_STEP * (more + 1)
                    raise_lanes(best_run[rank], tails.points[more, slot], run)

        # After each draw, start the best run that fits, or draw again.
        clears = -2 * (clearing & -clearing) if shape else -1
        prospects.clears[shape] = clears
        ahead = 0
        for left in range(len(draws) if shape else 0):
            if order_known:
                below, above = NEIGHBOURS[draws[left], 0], NEIGHBOURS[draws[left], 1]
                ahead = max(ahead, best_run[below, left], best_run[above, left])
            else:
                total = len(draws) // 2
                for index in range(len(draws)):
                    below, above = NEIGHBOURS[draws[index], 0], NEIGHBOURS[draws[index], 1]
                    total += max(ahead, best_run[below, left], best_run[above, left])
                ahead = total // len(draws)
            points[left + 1] = ahead

        # A run that arrives here from a column may stop, or go on with any card that fits.
        for column in range(COLUMNS):
            rank = tableau.exposed[column, heights[column] + 1]
            if rank == NO_CARD:
                continue
            slot, length, clearing = writing[column], 1, clears
            copy_lanes(tails.points[0, slot], points)
            fitting = showing[NEIGHBOURS[rank, 0]] | showing[NEIGHBOURS[rank, 1]]
            while fitting:
                source = reading[lowest_bit(fitting)]
                fitting &= fitting - 1
                clearing |= tails.clears[source]
                for more in range(tails.lengths[source]):
                    if more + 1 < length:
                        raise_lanes(tails.points[more + 1, slot], tails.points[more, source], 0)
                    else:
                        copy_lanes(tails.points[more + 1, slot], tails.points[more, source])
                length = max(length, tails.lengths[source] + 1)
            tails.lengths[slot], tails.clears[slot] = length, clearing

        for column in range(COLUMNS):
            if heights[column] < tableau.heights[column]:
                heights[column] += 1
                break
            heights[column] = 0
