"""The rules, on layouts. Sets of cards and locations are bit masks."""

from apps.engine.position import COLUMNS
from apps.solver.kernels import Array, kernel, lowest_bit
from apps.solver.sunflower.layout import (
    ANY_COLUMN,
    CARD_SHIFT,
    CARDS,
    DEAL_ACTION,
    FACE_DOWN,
    FIRST_COLUMN,
    FOUNDATION,
    LOCATION,
    PER_RANK,
    STOCK_SIZE,
)

ALL_CARDS = (1 << CARDS) - 1
ONE_RANK = (1 << PER_RANK) - 1
MOST_ACTIONS = 512

# What an action does. Only a REVERSIBLE one can be taken back by another move.
REVERSIBLE, ONE_WAY, TURN_UP, DEAL_ROW = range(4)


@kernel
def list_actions(layout: Array, actions: Array, prune: bool) -> int:
    """Fills `actions` and counts them. With `prune`, a safe foundation move is listed alone."""
    covered = on_foundation = absent = interchangeable = 0
    for card in range(CARDS):
        location = layout[card] & LOCATION
        covered |= 1 << location
        on_foundation |= (location == FOUNDATION) << card
        absent |= (location >= FOUNDATION) << card
        interchangeable += location == ANY_COLUMN
    exposed = ALL_CARDS & ~covered & ~absent
    dealt_columns = min(COLUMNS, layout[STOCK_SIZE])
    empty_columns = ((1 << dealt_columns) - 1) << FIRST_COLUMN & ~covered
    empty_columns |= (dealt_columns + interchangeable < COLUMNS) << ANY_COLUMN

    count = 0
    if layout[STOCK_SIZE]:
        actions[0], count = DEAL_ACTION, 1
    tops = exposed
    while tops:
        card = lowest_bit(tops)
        tops &= tops - 1
        if card < PER_RANK or on_foundation >> (card - PER_RANK) & 1:
            # Whatever could land on this card could go to its own foundation instead.
            if prune and card // PER_RANK <= lowest_bit(~on_foundation) // PER_RANK + 1:
                actions[0] = card << CARD_SHIFT | FOUNDATION
                return 1
            actions[count] = card << CARD_SHIFT | FOUNDATION
            count += 1
        while True:
            locations = empty_columns | exposed & ONE_RANK << (card // PER_RANK + 1) * PER_RANK
            while locations:
                actions[count] = card << CARD_SHIFT | lowest_bit(locations)
                locations &= locations - 1
                count += 1
            below = card + PER_RANK
            if below >= CARDS or layout[card] != below or layout[below] & FACE_DOWN:
                break
            card = below
    return count


@kernel
def take_action(layout: Array, action: int, stock: Array) -> int:
    """Changes the layout in place, and says what kind of action that was."""
    if action != DEAL_ACTION:
        card, location = action >> CARD_SHIFT, action & LOCATION
        below = layout[card]
        layout[card] = location
        if below < CARDS and layout[below] & FACE_DOWN:
            layout[below] &= LOCATION
            return TURN_UP
        can_return = below >= CARDS or below // PER_RANK == card // PER_RANK + 1
        return REVERSIBLE if can_return and location != FOUNDATION else ONE_WAY

    left = layout[STOCK_SIZE]
    layout[STOCK_SIZE] = max(0, left - COLUMNS)
    for column in range(min(COLUMNS, left)):
        top, card = FIRST_COLUMN + column, 0
        while card < CARDS:
            top, card = (card, 0) if layout[card] & LOCATION == top else (top, card + 1)
        layout[stock[left - 1 - column]] = top
    for card in range(CARDS):
        if FIRST_COLUMN + min(COLUMNS, layout[STOCK_SIZE]) <= layout[card] & LOCATION < ANY_COLUMN:
            layout[card] = layout[card] & FACE_DOWN | ANY_COLUMN
    return DEAL_ROW


def is_safe(layout: Array, action: int) -> bool:
    """Whether it is a foundation move of the kind that `prune` lists alone."""
    if action & LOCATION != FOUNDATION:
        return False
    lowest = int((layout[:CARDS] != FOUNDATION).argmax())
    return (action >> CARD_SHIFT) // PER_RANK <= lowest // PER_RANK + 1
