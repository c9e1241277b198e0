"""How far a layout looks from won. It orders the search, and never rules a layout out."""

from typing import NamedTuple

from apps.solver.kernels import Array, kernel, lowest_bit, plain_int
from apps.solver.sunflower.layout import (
    CARDS,
    FACE_DOWN,
    FIRST_COLUMN,
    FOUNDATION,
    LOCATION,
    PER_RANK,
)

ONE_SUIT = sum(1 << card for card in range(0, CARDS, PER_RANK))


class Weights(NamedTuple):
    """The cost of each fault. A card in suit and in sequence costs only `card`."""

    card: int = 0  # on the table
    face_down: int = 0
    column: int = 0  # not empty
    off_suit: int = 0  # in sequence, on another suit
    out_of_sequence: int = 0
    over_lower: int = 0  # anywhere above a lower card
    over_own_suit: int = 0  # anywhere above a lower card of its suit
    over_wanted: int = 0  # anywhere above a card that could go to its foundation
    action: int = 0  # taken to get here


@kernel
def disorder(layout: Array, weights: Weights, unseen: int, above: Array) -> int:
    """Makes no use of which cards the `unseen` ones are. `above` is scratch space."""
    bottoms = covered = on_foundation = 0
    for card in range(CARDS):
        location = layout[card] & LOCATION
        above[location] = card
        covered |= 1 << location
        bottoms |= (FIRST_COLUMN <= location < FOUNDATION) << card
        on_foundation |= (location == FOUNDATION) << card
    wanted = on_foundation << PER_RANK | (1 << PER_RANK) - 1

    total = 0
    while bottoms:
        card = lowest_bit(bottoms)
        bottoms &= bottoms - 1
        total += weights.column
        beneath, below = 0, -1
        while True:
            total += weights.card + weights.face_down * (layout[card] >= FACE_DOWN)
            rank = card // PER_RANK
            if unseen >> card & 1:
                total += weights.out_of_sequence + weights.over_lower
            else:
                if layout[card] & LOCATION < FIRST_COLUMN and below != card + PER_RANK:
                    lower = beneath & (1 << rank * PER_RANK) - 1
                    in_sequence = below // PER_RANK == rank + 1
                    total += weights.off_suit if in_sequence else weights.out_of_sequence
                    total += weights.over_lower * (lower != 0)
                    total += weights.over_own_suit * (lower & ONE_SUIT << card % PER_RANK != 0)
                    total += weights.over_wanted * (beneath & wanted != 0)
                beneath |= 1 << card
                below = card
            if not covered >> card & 1:
                break
            card = above[card]
    return total


@kernel
def disorder_of_card(layout: Array, weights: Weights, unseen: int, card: int) -> int:
    """What a face-up card adds by lying where it does.

    It is all that changes when a block moves between columns and turns nothing up.
    """
    below = plain_int(layout[card])
    if below >= CARDS:
        return weights.column
    if unseen >> below & 1:
        return weights.out_of_sequence
    if below == card + PER_RANK:
        return 0
    rank = card // PER_RANK
    total = weights.off_suit if below // PER_RANK == rank + 1 else weights.out_of_sequence
    beneath, over_wanted = 0, False
    while below < CARDS and not unseen >> below & 1:
        beneath |= 1 << below
        over_wanted |= below < PER_RANK or layout[below - PER_RANK] == FOUNDATION
        below = layout[below] & LOCATION
    lower = beneath & (1 << rank * PER_RANK) - 1
    total += weights.over_lower * (lower != 0)
    total += weights.over_own_suit * (lower & ONE_SUIT << card % PER_RANK != 0)
    return total + weights.over_wanted * over_wanted
