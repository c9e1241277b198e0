"""The coach's answers are stored in no language. These add a sentence in the reader's."""

from collections.abc import Mapping
from typing import Any

from apps.games.registry import GAMES


def coaching(game: str, answer: Mapping[str, Any] | None) -> dict[str, Any] | None:
    coach = GAMES[game].coach
    if not (coach and answer):
        return None
    key_moves = [{**move, "why": coach.explain(move["reason"])} for move in answer["key_moves"]]
    return {**answer, "key_moves": key_moves}


def hint(game: str, advice: Mapping[str, Any] | None) -> dict[str, Any] | None:
    coach = GAMES[game].coach
    if not (coach and advice):
        return None
    return {
        "move": advice["move"],
        "winnable": None,  # These two would take a look at the hidden cards.
        "par": None,
        "expected": advice["expected"],
        "why": coach.explain(advice["reason"]) if advice["reason"] else None,
    }
