"""The rules, on boards. Sets of cards and places are bit masks."""

from apps.engine.position import COLUMNS
from apps.solver.kernels import Array, kernel, lowest_bit
from apps.solver.sunflower.board import (
    CARD_SHIFT,
    CARDS,
    DEAL,
    FACE_DOWN,
    FLOOR,
    HOME,
    LEFT,
    PLACE,
    RANK_STEP,
    SPARE,
)

ALL_CARDS = (1 << CARDS) - 1
ONE_RANK = (1 << RANK_STEP) - 1
MOST_STEPS = 512

# What a step does. Only a SHUFFLE can be taken back by another move.
SHUFFLE, ADVANCE, TURN_UP, DEAL_ROW = range(4)


@kernel
def list_steps(board: Array, steps: Array, prune: bool) -> int:
    """Fills `steps` and counts them. With `prune`, a safe step home is the only one listed."""
    covered = home = absent = spares = 0
    for card in range(CARDS):
        place = board[card] & PLACE
        covered |= 1 << place
        home |= (place == HOME) << card
        absent |= (place >= HOME) << card
        spares += place == SPARE
    exposed = ALL_CARDS & ~covered & ~absent
    dealt_columns = min(COLUMNS, board[LEFT])
    floors = ((1 << dealt_columns) - 1) << FLOOR & ~covered
    floors |= (dealt_columns + spares < COLUMNS) << SPARE

    count = 0
    if board[LEFT]:
        steps[0], count = DEAL, 1
    tops = exposed
    while tops:
        card = lowest_bit(tops)
        tops &= tops - 1
        if card < RANK_STEP or home >> (card - RANK_STEP) & 1:
            # Whatever could land on this card could go home instead, so nothing needs it.
            if prune and card // RANK_STEP <= lowest_bit(~home) // RANK_STEP + 1:
                steps[0] = card << CARD_SHIFT | HOME
                return 1
            steps[count] = card << CARD_SHIFT | HOME
            count += 1
        while True:
            places = floors | exposed & ONE_RANK << (card // RANK_STEP + 1) * RANK_STEP
            while places:
                steps[count] = card << CARD_SHIFT | lowest_bit(places)
                places &= places - 1
                count += 1
            below = card + RANK_STEP
            if below >= CARDS or board[card] != below or board[below] & FACE_DOWN:
                break
            card = below
    return count


@kernel
def take_step(board: Array, step: int, stock: Array) -> int:
    """Changes the board in place, and says what kind of step that was."""
    if step != DEAL:
        card, place = step >> CARD_SHIFT, step & PLACE
        below = board[card]
        board[card] = place
        if below < CARDS and board[below] & FACE_DOWN:
            board[below] &= PLACE
            return TURN_UP
        can_return = below >= CARDS or below // RANK_STEP == card // RANK_STEP + 1
        return SHUFFLE if can_return and place != HOME else ADVANCE

    left = board[LEFT]
    board[LEFT] = max(0, left - COLUMNS)
    for column in range(min(COLUMNS, left)):
        top, card = FLOOR + column, 0
        while card < CARDS:
            top, card = (card, 0) if board[card] & PLACE == top else (top, card + 1)
        board[stock[left - 1 - column]] = top
    for card in range(CARDS):
        if FLOOR + min(COLUMNS, board[LEFT]) <= board[card] & PLACE < SPARE:
            board[card] = board[card] & FACE_DOWN | SPARE
    return DEAL_ROW
