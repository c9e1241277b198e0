"""Keeps the hidden cards from the coach, which works only on positions that `masked` gave it."""

import hashlib
from dataclasses import replace

import numpy as np

from apps.engine.cards import Card
from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array
from apps.solver.sunflower.layout import CARDS, NUMBER_OF


def masked(position: Sunflower) -> Sunflower:
    """The hidden cards in sorted order, so that positions which look alike are equal."""
    cards = sorted(_hidden_cards(position))
    columns = tuple(
        (*(cards.pop() for _ in range(down)), *column[down:])
        for column, down in zip(position.columns, position.face_down, strict=True)
    )
    return replace(position, columns=columns, stock=tuple(cards))


class Arrangements:
    """Random orders of a masked position's hidden cards. The same position gives the same ones."""

    def __init__(self, position: Sunflower) -> None:
        self._hidden = np.array([NUMBER_OF[card] for card in _hidden_cards(position)], np.uint8)
        self._rng = np.random.default_rng(list(hashlib.sha256(repr(position).encode()).digest()))

    def take(self, count: int) -> Array:
        """New ones each time. A row gives, for each card, the card that takes its place."""
        rows = np.tile(np.arange(CARDS, dtype=np.uint8), (count, 1))
        rows[:, self._hidden] = self._rng.permuted(rows[:, self._hidden], axis=1)
        return rows


def _hidden_cards(position: Sunflower) -> list[Card]:
    piles = zip(position.columns, position.face_down, strict=True)
    return [*position.stock, *(card for column, down in piles for card in column[:down])]
