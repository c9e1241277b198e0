"""Chooses how to end a run, given what lies ahead of each shape."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from apps.engine.cards import RANK_OF
from apps.engine.position import COLUMNS, DRAW, Move
from apps.engine.summit import POINTS_PER_RUN_STEP, Summit
from apps.solver.kernels import Array, kernel
from apps.solver.summit.search import ShapeValues
from apps.solver.summit.tableau import FITS, MOST_CARDS, Tableau


class Run(NamedTuple):
    value: int  # Its own points and those ahead of it or, `to_clear`, whether it can still win.
    moves: list[Move]  # The cards to take before the next draw.


def best_run(
    tableau: Tableau,
    values: ShapeValues,
    position: Summit,
    *,
    lane: int,
    to_clear: bool = False,
    parts_per_point: int = 1,
) -> Run:
    """`lane` is where `values.points` has the position's stock."""
    heights = np.array([len(column) for column in position.columns])
    current, best = np.zeros((2, MOST_CARDS + 1), np.int64)
    value, length = _best_run(
        tableau._replace(heights=heights),
        RANK_OF[position.open] - 1,
        position.run,
        len(position.stock),
        lane,
        to_clear,
        POINTS_PER_RUN_STEP * parts_per_point,
        *values,
        np.zeros(tableau.strides[-1], np.uint8),
        current,
        best,
    )
    return Run(value, [str(column + 1) for column in best[:length].tolist()])


def line_of_runs(position: Summit, choose_run: Callable[[Summit], list[Move]]) -> list[Move]:
    """Plays to the end of the game, drawing after each chosen run."""
    line: list[Move] = []
    while True:
        for move in choose_run(position):
            position = position.play(move)
            line.append(move)
        if position.won or not position.stock:
            return line
        position = position.play(DRAW)
        line.append(DRAW)


@kernel
def _best_run(
    tableau: Tableau,
    open_rank: int,
    run: int,
    left: int,
    lane: int,
    to_clear: bool,
    step: int,
    points: Array,
    clears: Array,
    entered: Array,  # [shape]: a bit for each column by which a run has reached it.
    current: Array,
    best: Array,
) -> tuple[int, int]:
    """Tries every way to end the run, depth first. Of equally good ways, keeps the longest."""
    exposed, heights, strides = tableau
    shape = 0
    for column in range(COLUMNS):
        shape += heights[column] * strides[column]
    best_value, best_length, length, column = -1, 0, 0, 0
    while True:
        if column == 0:
            gain = step * (run * length + length * (length + 1) // 2)
            ahead = points[shape, lane] if left else 0
            value = clears[shape] >> left & 1 if to_clear else gain + ahead
            if value > best_value or (value == best_value and length > best_length):
                best_value, best_length = value, length
                for index in range(length):
                    best[index] = current[index]

        last = current[length - 1]
        rank = exposed[last, heights[last] + 1] if length else open_rank
        while column < COLUMNS and (
            not FITS[rank] >> exposed[column, heights[column]] & 1
            or entered[shape - strides[column]] >> column & 1
        ):
            column += 1

        if column < COLUMNS:
            shape -= strides[column]
            heights[column] -= 1
            entered[shape] |= 1 << column
            current[length] = column
            length, column = length + 1, 0
        elif length:
            shape += strides[last]
            heights[last] += 1
            length, column = length - 1, last + 1
        else:
            return best_value, best_length
