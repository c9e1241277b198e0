"""Mount Sunflower, invented by Randy Rasa: build four foundations from ace to king."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from apps.engine.cards import PACK, RANK_OF, SUIT_OF, SUITS, Card, name_of
from apps.engine.decks import Deck
from apps.engine.errors import IllegalMove
from apps.engine.position import COLUMNS, DRAW, Column, Move, Position, Status, View, deal_columns
from apps.engine.translation import gettext, gettext_noop, ngettext

FACE_DOWN_AT_DEAL = (3, 2, 1, 0, 1, 2, 3)


def lands_on(card: Card, target: Column) -> bool:
    return not target or RANK_OF[target[-1]] == RANK_OF[card] + 1


@dataclass(frozen=True, slots=True)
class Sunflower(Position):
    game = "sunflower"
    title = gettext_noop("Mount Sunflower")
    notation = re.compile(r"[du]|[1-7]-(f|[1-7](x([2-9]|[1-9][0-9]))?)")
    notation_help = gettext_noop(
        'Write "3-5" for a card, "3-5x4" for a block of two or more, "3-f" for the foundation, '
        '"d" to deal or "u" to undo.'
    )
    allows_undo = True

    columns: tuple[Column, ...]
    face_down: tuple[int, ...]
    stock: tuple[Card, ...]
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    score: int = 0

    @classmethod
    def deal(cls, deck: Deck) -> Self:
        return cls(deal_columns(deck[:28]), FACE_DOWN_AT_DEAL, stock=deck[28:])

    def play(self, move: Move) -> Self:
        if self.won:
            raise IllegalMove(gettext("The game is already won."))
        if move == DRAW:
            return self._deal_row()
        source = int(move[0]) - 1
        if not self.columns[source]:
            raise IllegalMove(gettext("Column %(column)d is empty.") % {"column": source + 1})
        if move[2] == "f":
            return self._move_to_foundation(source)
        return self._move_to_column(source, target=int(move[2]) - 1, count=int(move[4:] or 1))

    def legal(self) -> list[Move]:
        moves = [move for source in range(COLUMNS) for move in self._moves_from(source)]
        return [*moves, DRAW] if self.stock else moves

    def view(self) -> View:
        return {
            "game": self.game,
            "columns": [
                [*[None] * down, *column[down:]]
                for column, down in zip(self.columns, self.face_down, strict=True)
            ],
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
            "stock": len(self.stock),
            "score": self.score,
            "status": self.status,
        }

    @property
    def hidden(self) -> int:
        return len(self.stock) + sum(self.face_down)

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.columns)) + len(self.stock)

    @property
    def won(self) -> bool:
        return self.score == len(PACK)

    @property
    def status(self) -> Status:
        """Listing the moves is slow, and needless while a row can be dealt."""
        if self.won:
            return "won"
        return "playing" if self.stock or self.legal() else "lost"

    def block_length(self, index: int) -> int:
        """How many cards end the column face up, in one suit, descending by one."""
        cards = self.columns[index][self.face_down[index] :]
        length = min(len(cards), 1)
        while length < len(cards):
            above, below = cards[-length - 1], cards[-length]
            if SUIT_OF[above] != SUIT_OF[below] or RANK_OF[above] != RANK_OF[below] + 1:
                break
            length += 1
        return length

    def _is_next_on_foundation(self, card: Card) -> bool:
        return RANK_OF[card] == self.foundations[SUIT_OF[card]] + 1

    def _moves_from(self, source: int) -> Iterator[Move]:
        column = self.columns[source]
        if column and self._is_next_on_foundation(column[-1]):
            yield f"{source + 1}-f"
        for count in range(1, self.block_length(source) + 1):
            for target, cards in enumerate(self.columns):
                if target != source and lands_on(column[-count], cards):
                    yield f"{source + 1}-{target + 1}" + (f"x{count}" if count > 1 else "")

    def _deal_row(self) -> Self:
        if not self.stock:
            raise IllegalMove(gettext("The stock is empty."))
        columns = tuple(
            column + self.stock[index : index + 1] for index, column in enumerate(self.columns)
        )
        stock = self.stock[COLUMNS:]
        return type(self)(columns, self.face_down, stock, self.foundations, self.score)

    def _move_to_foundation(self, source: int) -> Self:
        card = self.columns[source][-1]
        if not self._is_next_on_foundation(card):
            message = gettext("The %(card)s is not the next card of its foundation.")
            raise IllegalMove(message % {"card": name_of(card)})
        foundations = list(self.foundations)
        foundations[SUIT_OF[card]] += 1
        columns, face_down = self._remove_cards(source, 1)
        return type(self)(tuple(columns), face_down, self.stock, tuple(foundations), self.score + 1)

    def _move_to_column(self, source: int, target: int, count: int) -> Self:
        if source == target:
            raise IllegalMove(gettext("A card cannot move to its own column."))
        if count > 1 and count > self.block_length(source):
            message = ngettext(
                "Column %(column)d does not end in %(count)d face-up card of one suit, in order.",
                "Column %(column)d does not end in %(count)d face-up cards of one suit, in order.",
                count,
            )
            raise IllegalMove(message % {"column": source + 1, "count": count})
        block = self.columns[source][-count:]
        if not lands_on(block[0], self.columns[target]):
            landing = self.columns[target][-1]
            message = gettext("The %(card)s is not one rank below the %(target)s.")
            raise IllegalMove(message % {"card": name_of(block[0]), "target": name_of(landing)})
        columns, face_down = self._remove_cards(source, count)
        columns[target] += block
        return type(self)(tuple(columns), face_down, self.stock, self.foundations, self.score)

    def _remove_cards(self, source: int, count: int) -> tuple[list[Column], tuple[int, ...]]:
        """Takes cards off a column, and turns up the card that this exposes."""
        columns, face_down = list(self.columns), list(self.face_down)
        columns[source] = columns[source][:-count]
        if 0 < face_down[source] == len(columns[source]):
            face_down[source] -= 1
        return columns, tuple(face_down)
