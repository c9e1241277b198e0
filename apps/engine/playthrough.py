"""A deal and the log of moves made on it, undo included."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from apps.engine.decks import Deck
from apps.engine.errors import IllegalMove
from apps.engine.games import GAMES
from apps.engine.position import UNDO, Move, Position
from apps.engine.translation import gettext, gettext_noop, ngettext

MAX_LOG = 2_000


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A position, linked to the moves that stand before it. Undo follows the link back."""

    position: Position
    move: Move = ""
    before: "Step | None" = field(default=None, repr=False)
    number: int = 0

    @property
    def revealed(self) -> bool:
        return self.before is not None and self.position.hidden < self.before.position.hidden


@dataclass(frozen=True, slots=True)
class Playthrough:
    step: Step
    practice: bool
    seq: int = 0

    @classmethod
    def start(cls, game: str, deck: Deck, *, practice: bool) -> Self:
        return cls(Step(GAMES[game].deal(deck)), practice)

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def move_count(self) -> int:
        """The moves that stand: an undone move and its undo cost nothing."""
        return self.step.number

    @property
    def over(self) -> bool:
        """No entry can follow. Being stuck does not end practice, where undo reopens it."""
        if self.seq >= MAX_LOG:
            return True
        return self.position.won if self.practice else self.position.status != "playing"

    def steps(self) -> list[Step]:
        """From the deal to now, without what was undone."""
        steps = [self.step]
        while before := steps[-1].before:
            steps.append(before)
        return steps[::-1]

    def line(self) -> list[Move]:
        return [step.move for step in self.steps()[1:]]

    def legal(self) -> list[Move]:
        if self.over:
            return []
        moves = self.position.legal()
        return sorted(moves if self._why_no_undo() else [*moves, UNDO])

    def play(self, move: Move) -> Self:
        """Raises `Malformed` or `IllegalMove`."""
        self.position.check_notation(move)
        if self.seq >= MAX_LOG:
            message = ngettext(
                "A game ends after %(limit)s move or undo.",
                "A game ends after %(limit)s moves and undos.",
                MAX_LOG,
            )
            raise IllegalMove(message % {"limit": f"{MAX_LOG:,}"})
        if move != UNDO:
            step = Step(self.position.play(move), move, self.step, self.step.number + 1)
        elif reason := self._why_no_undo():
            raise IllegalMove(gettext(reason) % {"game": gettext(self.position.title)})
        else:
            assert self.step.before
            step = self.step.before
        return type(self)(step, self.practice, self.seq + 1)

    def play_all(self, moves: Iterable[Move]) -> Self:
        playthrough = self
        for move in moves:
            playthrough = playthrough.play(move)
        return playthrough

    def _why_no_undo(self) -> str | None:
        """Not yet translated, since every reply asks and few show it."""
        if self.over:
            return gettext_noop("The game is over.")
        if self.step.before is None:
            return gettext_noop("There is no move to undo.")
        if self.practice:
            return None
        if not self.position.allows_undo:
            return gettext_noop("%(game)s has undo only in practice.")
        if self.step.revealed:
            return gettext_noop("A move that dealt or turned up a card cannot be undone.")
        return None
