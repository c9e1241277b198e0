"""How far a board looks from won. It guides the search, and never rules a board out."""

from typing import NamedTuple

from apps.solver.kernels import Array, kernel, lowest_bit
from apps.solver.sunflower.board import CARDS, FACE_DOWN, FLOOR, HOME, PLACE, RANK_STEP

ONE_SUIT = sum(1 << card for card in range(0, CARDS, RANK_STEP))


class Weights(NamedTuple):
    """The cost of each fault. A card in suit and in sequence costs only `card`."""

    card: int = 0  # on the table
    face_down: int = 0
    column: int = 0  # not empty
    off_suit: int = 0  # in sequence, on another suit
    out_of_sequence: int = 0
    over_lower: int = 0  # anywhere above a lower card
    over_own_suit: int = 0  # anywhere above a lower card of its suit
    over_wanted: int = 0  # anywhere above a card that could go home
    step: int = 0  # taken to get here


@kernel
def disorder(board: Array, weights: Weights, unseen: int, above: Array) -> int:
    """Makes no use of which cards the `unseen` ones are. `above` is scratch space."""
    bottoms = covered = home = 0
    for card in range(CARDS):
        place = board[card] & PLACE
        above[place] = card
        covered |= 1 << place
        bottoms |= (FLOOR <= place < HOME) << card
        home |= (place == HOME) << card
    wanted = home << RANK_STEP | (1 << RANK_STEP) - 1

    total = 0
    while bottoms:
        card = lowest_bit(bottoms)
        bottoms &= bottoms - 1
        total += weights.column
        beneath, below = 0, -1
        while True:
            total += weights.card + weights.face_down * (board[card] >= FACE_DOWN)
            rank = card // RANK_STEP
            if unseen >> card & 1:
                total += weights.out_of_sequence + weights.over_lower
            else:
                if board[card] & PLACE < FLOOR and below != card + RANK_STEP:
                    lower = beneath & (1 << rank * RANK_STEP) - 1
                    in_sequence = below // RANK_STEP == rank + 1
                    total += weights.off_suit if in_sequence else weights.out_of_sequence
                    total += weights.over_lower * (lower != 0)
                    total += weights.over_own_suit * (lower & ONE_SUIT << card % RANK_STEP != 0)
                    total += weights.over_wanted * (beneath & wanted != 0)
                beneath |= 1 << card
                below = card
            if not covered >> card & 1:
                break
            card = above[card]
    return total
