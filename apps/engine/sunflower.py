"""Mount Sunflower, invented by Randy Rasa: build four foundations from ace to king."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from apps.engine.cards import PACK, RANK_OF, SUIT_OF, SUITS, Card, name_of
from apps.engine.decks import Deck
from apps.engine.errors import IllegalMove
from apps.engine.position import COLUMNS, DRAW, Column, Move, Position, View, deal_columns

FACE_DOWN_AT_DEAL = (3, 2, 1, 0, 1, 2, 3)


def lands_on(card: Card, target: Column) -> bool:
    return not target or RANK_OF[target[-1]] == RANK_OF[card] + 1


@dataclass(frozen=True, slots=True)
class Sunflower(Position):
    game = "sunflower"
    title = "Mount Sunflower"
    notation = re.compile(r"[du]|[1-7]-(f|[1-7](x([2-9]|[1-9][0-9]))?)")
    notation_help = (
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
            raise IllegalMove("The game is already won.")
        if move == DRAW:
            return self._deal_row()
        source = int(move[0]) - 1
        if not self.columns[source]:
            raise IllegalMove(f"Column {source + 1} is empty.")
        if move[2] == "f":
            return self._found(source)
        return self._shift(source, target=int(move[2]) - 1, count=int(move[4:] or 1))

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
    def won(self) -> bool:
        return self.score == len(PACK)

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
            raise IllegalMove("The stock is empty.")
        columns = tuple(
            column + self.stock[index : index + 1] for index, column in enumerate(self.columns)
        )
        stock = self.stock[COLUMNS:]
        return type(self)(columns, self.face_down, stock, self.foundations, self.score)

    def _found(self, source: int) -> Self:
        card = self.columns[source][-1]
        if not self._is_next_on_foundation(card):
            raise IllegalMove(f"The {name_of(card)} is not the next card of its foundation.")
        foundations = list(self.foundations)
        foundations[SUIT_OF[card]] += 1
        columns, face_down = self._lift(source, 1)
        return type(self)(tuple(columns), face_down, self.stock, tuple(foundations), self.score + 1)

    def _shift(self, source: int, target: int, count: int) -> Self:
        if source == target:
            raise IllegalMove("A card cannot move to its own column.")
        if count > 1 and count > self.block_length(source):
            raise IllegalMove(
                f"Column {source + 1} does not end in {count} face-up cards of one suit, in order."
            )
        block = self.columns[source][-count:]
        if not lands_on(block[0], self.columns[target]):
            landing = self.columns[target][-1]
            raise IllegalMove(
                f"The {name_of(block[0])} is not one rank below the {name_of(landing)}."
            )
        columns, face_down = self._lift(source, count)
        columns[target] += block
        return type(self)(tuple(columns), face_down, self.stock, self.foundations, self.score)

    def _lift(self, source: int, count: int) -> tuple[list[Column], tuple[int, ...]]:
        """Takes cards off a column, and turns up the card that this exposes."""
        columns, face_down = list(self.columns), list(self.face_down)
        columns[source] = columns[source][:-count]
        if 0 < face_down[source] == len(columns[source]):
            face_down[source] -= 1
        return columns, tuple(face_down)
