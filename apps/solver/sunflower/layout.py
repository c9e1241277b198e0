"""Mount Sunflower as bytes.

A *layout* gives each card's *location*, which is what it lies on, so moving a block changes one
byte. An *action* is a move in the same terms: a card and its new location. Columns that will be
dealt no more cards are interchangeable, and all have the location ANY_COLUMN, so that layouts which
differ only in the order of those columns are equal.
"""

from itertools import pairwise

import numpy as np

from apps.engine.cards import PACK, RANK_OF, SUIT_OF, SUITS
from apps.engine.position import COLUMNS, DRAW, Move
from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array
from apps.solver.lines import releasing_gil

CARDS = len(PACK)
PER_RANK = len(SUITS)
NUMBER_OF = {card: (RANK_OF[card] - 1) * PER_RANK + SUIT_OF[card] for card in PACK}
CARD_OF = {number: card for card, number in NUMBER_OF.items()}

# Locations 0 to 51 are cards. FIRST_COLUMN + n is the bottom of column n, counting from 0.
FIRST_COLUMN = CARDS
ANY_COLUMN = FIRST_COLUMN + COLUMNS
FOUNDATION = ANY_COLUMN + 1
STOCK = FOUNDATION + 1
LOCATION = 0b111111
FACE_DOWN = 0b1000000

# A layout's last bytes: how many cards the stock holds, and padding to a whole number of words.
STOCK_SIZE = CARDS
LAYOUT_BYTES = 56

# An action is card << 6 | location.
CARD_SHIFT = 6
DEAL_ACTION = STOCK


def layout_of(position: Sunflower) -> Array:
    layout = bytearray([FOUNDATION] * CARDS).ljust(LAYOUT_BYTES, b"\0")
    for index, column in enumerate(position.columns):
        locations = [_column_location(position, index), *(NUMBER_OF[card] for card in column)]
        for depth, (location, card) in enumerate(pairwise(locations)):
            layout[card] = location | (FACE_DOWN if depth < position.face_down[index] else 0)
    for name in position.stock:
        layout[NUMBER_OF[name]] = STOCK
    layout[STOCK_SIZE] = len(position.stock)
    return np.frombuffer(layout, np.uint8)


def stock_of(position: Sunflower) -> Array:
    """Last card first, so that the stock of every later position is a prefix."""
    return np.array([NUMBER_OF[card] for card in reversed(position.stock)], np.int64)


def moves_of(position: Sunflower, actions: list[int]) -> list[Move]:
    """Writes actions in the engine's notation, and has the engine play each."""
    line = []
    for action in releasing_gil(actions):
        line.append(_move_of(position, action))
        position = position.play(line[-1])
    return line


def action_of(position: Sunflower, move: Move) -> int:
    if move == DRAW:
        return DEAL_ACTION
    card = position.columns[int(move[0]) - 1][-int(move[4:] or 1)]
    location = FOUNDATION if move[2] == "f" else _top_location(position, int(move[2]) - 1)
    return NUMBER_OF[card] << CARD_SHIFT | location


def _move_of(position: Sunflower, action: int) -> Move:
    if action == DEAL_ACTION:
        return DRAW
    card, location = CARD_OF[action >> CARD_SHIFT], action & LOCATION
    source = next(index for index, column in enumerate(position.columns) if card in column)
    if location == FOUNDATION:
        return f"{source + 1}-f"
    target = next(index for index in range(COLUMNS) if location == _top_location(position, index))
    count = len(position.columns[source]) - position.columns[source].index(card)
    return f"{source + 1}-{target + 1}" + (f"x{count}" if count > 1 else "")


def _top_location(position: Sunflower, index: int) -> int:
    column = position.columns[index]
    return NUMBER_OF[column[-1]] if column else _column_location(position, index)


def _column_location(position: Sunflower, index: int) -> int:
    return FIRST_COLUMN + index if index < len(position.stock) else ANY_COLUMN
