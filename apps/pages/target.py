"""The result to beat, as the table is given it and as a page words it."""

from typing import Any

from django.utils.translation import ngettext

from apps.games.registry import GAMES
from apps.play.models import Attempt
from apps.standings.targets import path_of, target_of


def target_setup(attempt: Attempt | None) -> dict[str, Any] | None:
    target = target_of(attempt) if attempt else None
    if target is None:
        return None
    return {"score": target.score, "moves": _moves_to_beat(target), "path": path_of(target)}


def target_text(target: Attempt) -> str:
    if moves := _moves_to_beat(target):
        text = ngettext("a win in %(count)s move", "a win in %(count)s moves", moves)
        return text % {"count": moves}
    return GAMES[target.game].describe_result(target.score, target.move_count, False)


def _moves_to_beat(target: Attempt) -> int | None:
    """Only for a win that fewer moves would beat."""
    return target.move_count if target.won and GAMES[target.game].ranks_by_moves else None
