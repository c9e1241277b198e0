"""A player's games, as a file to keep."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from apps.accounts.models import User
from apps.core.storage.database import in_batches
from apps.play.endings import expire_overdue
from apps.play.models import Attempt, Unreplayable


def export_games(user: User, *, secret: bool) -> Iterator[str]:
    """JSON Lines: the games whose cards are still secret, without them; or all the others."""
    attempts = Attempt.objects.filter(user=user)
    expire_overdue(user.pk)
    for attempt in in_batches(attempts.select_related("challenge"), "began_at"):
        if attempt.cards_are_secret == secret:
            yield json.dumps(_record(attempt, secret=secret)) + "\n"


def _record(attempt: Attempt, *, secret: bool) -> dict[str, Any]:
    record = {
        "id": str(attempt.pk),
        "game": attempt.game,
        "mode": attempt.mode,
        "challenge": attempt.challenge and attempt.challenge.display_title,
        "began_at": attempt.began_at.isoformat(),
        "ended_at": attempt.ended_at and attempt.ended_at.isoformat(),
        "ending": attempt.ending or None,
        "moves": attempt.entries,
    }
    if not secret:
        return record | {"seed": attempt.seed, "deck": attempt.deck}
    with suppress(Unreplayable):
        return record | {"view": attempt.playthrough.position.view()}
    return record | {"view": None}
