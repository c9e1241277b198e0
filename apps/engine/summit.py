"""Summit Solitaire: clear seven columns onto the open card, one rank up or down at a time."""

import re
from dataclasses import dataclass
from typing import Self

from apps.engine.cards import RANK_OF, Card, name_of
from apps.engine.decks import Deck
from apps.engine.errors import IllegalMove
from apps.engine.position import DRAW, Column, Move, Position, View, deal_columns
from apps.engine.translation import gettext, gettext_noop

POINTS_PER_RUN_STEP = 10
BONUS_PER_STOCK_CARD = 25


def fits(card: Card, open_card: Card) -> bool:
    return (RANK_OF[card] - RANK_OF[open_card]) % 13 in (1, 12)


@dataclass(frozen=True, slots=True)
class Summit(Position):
    game = "summit"
    title = gettext_noop("Summit Solitaire")
    notation = re.compile(r"[1-7du]")
    notation_help = gettext_noop('Write a column from "1" to "7", "d" to draw or "u" to undo.')
    allows_undo = False

    columns: tuple[Column, ...]
    open: Card
    stock: tuple[Card, ...]
    run: int = 0
    score: int = 0

    @classmethod
    def deal(cls, deck: Deck) -> Self:
        return cls(deal_columns(deck[:35]), open=deck[35], stock=deck[36:])

    def play(self, move: Move) -> Self:
        if self.won:
            raise IllegalMove(gettext("The game is already won."))
        return self._draw() if move == DRAW else self._take(int(move) - 1)

    def legal(self) -> list[Move]:
        plays = [
            str(number)
            for number, column in enumerate(self.columns, 1)
            if column and fits(column[-1], self.open)
        ]
        return [*plays, DRAW] if self.stock and not self.won else plays

    def view(self) -> View:
        return {
            "game": self.game,
            "columns": [list(column) for column in self.columns],
            "open": self.open,
            "stock": len(self.stock),
            "run": self.run,
            "score": self.score,
            "status": self.status,
        }

    @property
    def hidden(self) -> int:
        return len(self.stock)

    @property
    def won(self) -> bool:
        return not any(self.columns)

    def _draw(self) -> Self:
        if not self.stock:
            raise IllegalMove(gettext("The stock is empty."))
        return type(self)(self.columns, self.stock[0], self.stock[1:], 0, self.score)

    def _take(self, index: int) -> Self:
        column = self.columns[index]
        if not column:
            raise IllegalMove(gettext("Column %(column)d is empty.") % {"column": index + 1})
        card = column[-1]
        if not fits(card, self.open):
            message = gettext("The %(card)s is not one rank above or below the %(open_card)s.")
            raise IllegalMove(message % {"card": name_of(card), "open_card": name_of(self.open)})
        columns = (*self.columns[:index], column[:-1], *self.columns[index + 1 :])
        run = self.run + 1
        bonus = 0 if any(columns) else BONUS_PER_STOCK_CARD * len(self.stock)
        score = self.score + POINTS_PER_RUN_STEP * run + bonus
        return type(self)(columns, card, self.stock, run, score)
