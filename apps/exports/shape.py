"""What every table of standings has in common. It holds no card."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

# None where a player has no such figure.
Figure = bool | int | float | Decimal | None


class Row(NamedTuple):
    # None for someone who has no place yet.
    rank: int | None
    player: str
    bot: bool
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Table:
    """Its words are in the language that was active when it was made."""

    emoji: str
    title: str
    # Whether it can still change, in words.
    state: str
    # Of its page.
    path: str
    # One for each of a row's figures.
    headings: Sequence[str]
    # How many have a place.
    total: int
    # Best first: that many, or all for None.
    rows: Callable[[int | None], Iterable[Row]]
    # A row's figures in a few words.
    describe: Callable[..., str]
