"""Lines are checked by the engine, never taken on the solver's word."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from apps.engine.position import Move, Position

Item = TypeVar("Item")
AnyPosition = TypeVar("AnyPosition", bound=Position)

ITEMS_BETWEEN_PAUSES = 16


def releasing_gil(items: Iterable[Item]) -> Iterator[Item]:
    """Offers the GIL now and then. Left alone, a Python loop keeps it for 5 ms at a time."""
    for number, item in enumerate(items, 1):
        yield item
        if number % ITEMS_BETWEEN_PAUSES == 0:
            time.sleep(0)


give_way = releasing_gil  # Its name in release 1.


def positions_along(start: AnyPosition, line: list[Move]) -> list[AnyPosition]:
    """The start, then the position after each move. Raises `IllegalMove`."""
    positions = [start]
    for move in releasing_gil(line):
        positions.append(positions[-1].play(move))
    return positions


def confirm_win(start: Position, line: list[Move]) -> None:
    if not positions_along(start, line)[-1].won:
        raise AssertionError(f"The solver's line does not win: {' '.join(line)}")
