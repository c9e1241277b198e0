"""The shapes of what the coach says. All of it is JSON, and none of it is in any one language.

This module loads no solver, so a web process may import it.
"""

from typing import Any, TypedDict

from apps.engine.position import Move

# Raise it when a change to either game's method changes what the coach says.
METHOD_VERSION = 1

# A `code`, and the cards and numbers that its sentence needs.
Reason = dict[str, Any]


class KeyMove(TypedDict):
    """A mistake that mattered, at the position before move `at`."""

    at: int
    move: Move | None  # None is resigning.
    better: Move
    cost: float
    reason: Reason
    good: list[Move]  # `better`, and the moves that the coach cannot tell from it.


class Coaching(TypedDict):
    """What every game's coach says of a line. A game's own adds to it."""

    version: int
    expected: float  # At the deal. Like each `cost`, it is in the game's own unit.
    accuracy: float | None
    key_moves: list[KeyMove]  # The costliest first.


class Advice(TypedDict):
    """`move` is None when the game is over, or when no move that is left makes progress."""

    move: Move | None
    reason: Reason | None
    expected: float


class ScoutedMove(TypedDict):
    at: int
    move: Move
    better: Move  # The coach's.
    cost: float  # What it gave up, by what the player could know.
    gain: float  # What it won over the coach's move, as the cards lay.


class Evidence(TypedDict):
    """Whether a line was played by someone who knew the hidden cards. It gives them away."""

    weight: float  # Above 0 speaks for it, and below against. Games add up.
    moves: list[ScoutedMove]  # The most telling first.
