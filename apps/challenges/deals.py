"""The columns of a challenge that follow from its cards."""

from typing import TYPE_CHECKING, Any

from apps.engine.decks import Deck, shuffled

if TYPE_CHECKING:
    from apps.solver.appraisal import Appraisal


def deal_fields(game: str, seed: str, deck: Deck | None = None) -> dict[str, Any]:
    """New cards, with whatever the solver said of the old ones wiped."""
    return {
        "seed": seed,
        "deck": " ".join(deck or shuffled(game, seed)),
        "appraised": False,
        "winnable": None,
        "par": None,
        "fair_score": None,
        "difficulty": "",
        "best_line": "",
    }


def appraisal_fields(appraisal: "Appraisal") -> dict[str, Any]:
    return {
        "appraised": True,
        "winnable": appraisal.winnable,
        "par": appraisal.par,
        "fair_score": appraisal.fair_score,
        "difficulty": appraisal.difficulty,
        "best_line": " ".join(appraisal.line),
    }
