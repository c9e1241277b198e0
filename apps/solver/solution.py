from dataclasses import dataclass
from typing import TypedDict

from apps.engine.position import Move


@dataclass(frozen=True, slots=True)
class Solution:
    """`winnable` is None when undecided. `line` reaches `par`, or without a par, wins."""

    winnable: bool | None
    par: int | None
    line: list[Move]


@dataclass(frozen=True, slots=True)
class Hint:
    """`move` is None when the game is over, or when no move that is left makes progress."""

    move: Move | None
    winnable: bool | None
    par: int | None


class Review(TypedDict):
    """What every game's review holds. A game's own adds to it, and all of it is stored as JSON."""

    score: int
    winnable: bool | None
    best_line: list[Move]
