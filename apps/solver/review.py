"""What was possible in an attempt, and which moves lost it."""

from typing import Any

from apps.engine.decks import Deck
from apps.engine.games import GAMES
from apps.engine.position import Move
from apps.solver.games import SOLVERS


def review(game: str, deck: Deck, line: list[Move], *, fair: int | None = None) -> dict[str, Any]:
    """`fair` is the deal's fair score, if known. Finding it can be most of a review's work."""
    return dict(SOLVERS[game].review(GAMES[game].deal(deck), line, fair))
