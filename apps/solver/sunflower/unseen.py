"""Keeps the hidden cards from the coach, which works only on positions that `masked` gave it."""

import hashlib
from dataclasses import replace
from itertools import permutations
from math import factorial

import numpy as np

from apps.engine.cards import Card
from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array
from apps.solver.sunflower.layout import CARDS, NUMBER_OF


def masked(position: Sunflower) -> Sunflower:
    """The hidden cards in sorted order, so that positions which look alike are equal."""
    cards = _hidden_cards(position)
    columns = tuple(
        (*(cards.pop() for _ in range(down)), *column[down:])
        for column, down in zip(position.columns, position.face_down, strict=True)
    )
    return replace(position, columns=columns, stock=tuple(cards))


def arrangements(position: Sunflower, most: int) -> Array:
    """Orders of the hidden cards, in a random order: all of them, or `most` drawn at random.

    A row gives the card that takes each card's place. The seed is the set of hidden cards, which
    a player can work out.
    """
    hidden = [NUMBER_OF[card] for card in _hidden_cards(position)]
    rng = np.random.default_rng(list(hashlib.sha256(bytes(hidden)).digest()))
    if factorial(len(hidden)) <= most:
        orders = rng.permutation(np.array(list(permutations(hidden))))
    else:
        orders = rng.permuted(np.tile(hidden, (most, 1)), axis=1)
    rows = np.tile(np.arange(CARDS, dtype=np.uint8), (len(orders), 1))
    rows[:, hidden] = orders
    return rows


def _hidden_cards(position: Sunflower) -> list[Card]:
    piles = zip(position.columns, position.face_down, strict=True)
    return sorted([*position.stock, *(card for column, down in piles for card in column[:down])])
