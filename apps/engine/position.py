"""What all games have in common."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal, Self

from apps.engine.cards import Card
from apps.engine.decks import Deck
from apps.engine.errors import Malformed, quoted
from apps.engine.translation import gettext

Move = str
Column = tuple[Card, ...]
Status = Literal["playing", "won", "lost"]
View = dict[str, Any]

COLUMNS = 7
DRAW: Move = "d"
UNDO: Move = "u"


class Position(ABC):
    """All the cards at one moment of a game, hidden ones included. Never changed in place."""

    __slots__ = ()

    game: ClassVar[str]
    title: ClassVar[str]  # In English, like `notation_help`: pass it to `gettext` to show it.
    notation: ClassVar[re.Pattern[str]]
    notation_help: ClassVar[str]
    allows_undo: ClassVar[bool]

    # A game may have any number of columns, and either of these may be empty.
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    score: int

    @classmethod
    @abstractmethod
    def deal(cls, deck: Deck) -> Self: ...

    @abstractmethod
    def play(self, move: Move) -> Self:
        """The position after a well-written move other than undo. Raises `IllegalMove`."""

    @abstractmethod
    def legal(self) -> list[Move]: ...

    @abstractmethod
    def view(self) -> View:
        """What the player sees, built from the visible cards alone."""

    @property
    @abstractmethod
    def hidden(self) -> int:
        """How many cards the player cannot see. A move reveals a card when this falls."""

    @property
    @abstractmethod
    def won(self) -> bool: ...

    @property
    def cards_left(self) -> int:
        """How many cards must still be cleared for a win."""
        return sum(map(len, self.columns))

    @property
    def status(self) -> Status:
        if self.won:
            return "won"
        return "playing" if self.legal() else "lost"

    @classmethod
    def check_notation(cls, move: object) -> Move:
        """Undo is well written in every game, whatever its own notation."""
        if not isinstance(move, str):
            fault = gettext("A move is text in quotes.")
        elif cls.notation.fullmatch(move) or move == UNDO:
            return move
        else:
            names = {"move": quoted(move), "game": gettext(cls.title)}
            fault = gettext("%(move)s is not a move in %(game)s.") % names
        raise Malformed(f"{fault} {gettext(cls.notation_help)}")


def deal_columns(cards: tuple[Card, ...]) -> tuple[Column, ...]:
    """Deals a row at a time, from the left."""
    return tuple(cards[index::COLUMNS] for index in range(COLUMNS))
