"""Reads scores and lines out of one search, for its position and every later one."""

from collections.abc import Callable

import numpy as np

from apps.engine.cards import RANK_OF
from apps.engine.position import COLUMNS, DRAW, Move
from apps.engine.summit import POINTS_PER_RUN_STEP, Summit
from apps.solver.kernels import Array, kernel
from apps.solver.solution import Solution
from apps.solver.summit.search import search
from apps.solver.summit.tableau import FITS, MOST_CARDS, Tableau


class Plan:
    def __init__(self, position: Summit, *, order_known: bool = True) -> None:
        self._tableau = Tableau.of(position.columns)
        self._values = search(self._tableau, position.stock, order_known=order_known)

    def solution(self, position: Summit) -> Solution:
        return Solution(self.winnable(position), self.par(position), self.best_line(position))

    def par(self, position: Summit) -> int:
        # A won game's score holds its bonus already.
        return position.score + (0 if position.won else self._best_run(position)[0])

    def best_run(self, position: Summit) -> list[Move]:
        """The cards to take before the next draw."""
        return self._best_run(position)[1]

    def best_line(self, position: Summit) -> list[Move]:
        return line_of_runs(position, self.best_run)

    def winnable(self, position: Summit) -> bool:
        return self._best_run(position, to_clear=True)[0] > 0

    def clearing_line(self, position: Summit) -> list[Move]:
        return line_of_runs(position, lambda later: self._best_run(later, to_clear=True)[1])

    def _best_run(self, position: Summit, *, to_clear: bool = False) -> tuple[int, list[Move]]:
        heights = np.array([len(column) for column in position.columns])
        current, best = np.zeros((2, MOST_CARDS + 1), np.int64)
        value, length = _best_run(
            self._tableau._replace(heights=heights),
            RANK_OF[position.open] - 1,
            position.run,
            len(position.stock),
            to_clear,
            *self._values,
            np.zeros(len(self._values.clears), np.uint8),
            current,
            best,
        )
        return value, [str(column + 1) for column in best[:length].tolist()]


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
    to_clear: bool,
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
            gain = POINTS_PER_RUN_STEP * (run * length + length * (length + 1) // 2)
            ahead = points[shape, left - 1] if left else 0
            value = clears[shape] >> left & 1 if to_clear else gain + ahead
            if value > best_value or (value == best_value and length > best_length):
                best_value, best_length = value, length
                for step in range(length):
                    best[step] = current[step]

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
