"""Mount Sunflower as bytes.

A *board* says, for each card, what it lies on, so moving a block changes one byte. A *step* is a
move in the same terms: a card and its new place. Columns that will be dealt no more cards are
interchangeable, and all go by the name SPARE, so that boards which differ only in the order of
those columns are equal.
"""

from itertools import pairwise

import numpy as np

from apps.engine.cards import PACK, RANK_OF, SUIT_OF, SUITS
from apps.engine.position import COLUMNS, DRAW, Move
from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array
from apps.solver.lines import give_way

CARDS = len(PACK)
RANK_STEP = len(SUITS)
NUMBER_OF = {card: (RANK_OF[card] - 1) * RANK_STEP + SUIT_OF[card] for card in PACK}
CARD_OF = {number: card for card, number in NUMBER_OF.items()}

# The places after the 52 cards. FLOOR + n is the bottom of column n, counting from 0.
FLOOR = CARDS
SPARE = FLOOR + COLUMNS
HOME = SPARE + 1
STOCK = HOME + 1
PLACE = 0b111111
FACE_DOWN = 0b1000000

# A board's last bytes: how many cards the stock holds, and padding to a whole number of words.
LEFT = CARDS
BOARD_BYTES = 56

# A step is card << 6 | place.
CARD_SHIFT = 6
DEAL = STOCK


def board_of(position: Sunflower) -> Array:
    board = bytearray([HOME] * CARDS).ljust(BOARD_BYTES, b"\0")
    for index, column in enumerate(position.columns):
        places = [_floor(position, index), *(NUMBER_OF[card] for card in column)]
        for depth, (place, card) in enumerate(pairwise(places)):
            board[card] = place | (FACE_DOWN if depth < position.face_down[index] else 0)
    for name in position.stock:
        board[NUMBER_OF[name]] = STOCK
    board[LEFT] = len(position.stock)
    return np.frombuffer(board, np.uint8)


def stock_of(position: Sunflower) -> Array:
    """Last card first, so that the stock of every later position is a prefix."""
    return np.array([NUMBER_OF[card] for card in reversed(position.stock)], np.int64)


def moves_of(position: Sunflower, steps: list[int]) -> list[Move]:
    """Writes steps in the engine's notation, and has the engine play each."""
    line = []
    for step in give_way(steps):
        line.append(_move_of(position, step))
        position = position.play(line[-1])
    return line


def _move_of(position: Sunflower, step: int) -> Move:
    if step == DEAL:
        return DRAW
    card, place = CARD_OF[step >> CARD_SHIFT], step & PLACE
    source = next(index for index, column in enumerate(position.columns) if card in column)
    if place == HOME:
        return f"{source + 1}-f"
    target = next(
        index
        for index, column in enumerate(position.columns)
        if place == (NUMBER_OF[column[-1]] if column else _floor(position, index))
    )
    count = len(position.columns[source]) - position.columns[source].index(card)
    return f"{source + 1}-{target + 1}" + (f"x{count}" if count > 1 else "")


def _floor(position: Sunflower, index: int) -> int:
    return FLOOR + index if index < len(position.stock) else SPARE
