"""Summit's columns as numbers.

A *shape* is the seven column heights packed into one number, a digit to a column. Taking a card
subtracts its column's stride, so every move leads to a smaller shape, and shape 0 is a win.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from apps.engine.cards import RANK_OF, Card
from apps.engine.position import COLUMNS, Column
from apps.solver.kernels import Array

RANKS = 13
TALLEST = 5
MOST_CARDS = COLUMNS * TALLEST
NO_CARD = RANKS

# By rank: the ranks on either side, and the same as a bit mask. Nothing fits NO_CARD.
BELOW = np.array([*((rank - 1) % RANKS for rank in range(RANKS)), NO_CARD], np.uint8)
ABOVE = np.array([*((rank + 1) % RANKS for rank in range(RANKS)), NO_CARD], np.uint8)
FITS = np.array([*(1 << int(BELOW[rank]) | 1 << int(ABOVE[rank]) for rank in range(RANKS)), 0])


def ranks_of(cards: Iterable[Card]) -> Array:
    return np.array([RANK_OF[card] - 1 for card in cards], np.uint8)


class Tableau(NamedTuple):
    exposed: Array  # [column, height]: the rank that the column shows at that height.
    heights: Array
    strides: Array  # One more than there are columns: the last counts the shapes.

    @classmethod
    def of(cls, columns: tuple[Column, ...]) -> Self:
        exposed = np.full((COLUMNS, TALLEST + 2), NO_CARD, np.uint8)
        for index, column in enumerate(columns):
            exposed[index, 1 : len(column) + 1] = ranks_of(column)
        heights = np.array([len(column) for column in columns])
        return cls(exposed, heights, np.cumprod([1, *(heights + 1)]))

    def shape_of(self, columns: tuple[Column, ...]) -> int:
        return int(self.strides[:COLUMNS] @ [len(column) for column in columns])
