"""Positions that this process replayed lately, so that a long game costs no more than a new one.

A log only grows, so whatever was replayed before is still true, whichever process has moved since.
"""

from contextlib import suppress
from threading import Lock
from uuid import UUID

from cachetools import LRUCache

from apps.engine.errors import RuleError
from apps.engine.playthrough import Playthrough
from apps.play.models import Attempt

POSITIONS_KEPT = 50_000

_replayed: LRUCache[tuple[UUID, str], tuple[str, Playthrough]] = LRUCache(
    POSITIONS_KEPT, getsizeof=lambda kept: kept[1].move_count + 10
)
_lock = Lock()


def playthrough_of(attempt: Attempt) -> Playthrough:
    """The same as `attempt.playthrough`. A socket's attempt has that already."""
    if "playthrough" not in vars(attempt):
        with _lock:
            log, known = _replayed.get((attempt.pk, attempt.deck), ("", None))
        # A restored backup can take a log back, and then on by other moves.
        if known and f"{attempt.log} ".startswith(f"{log} "):
            with suppress(RuleError):  # The whole replay below then reports it.
                attempt.playthrough = known.play_all(attempt.log[len(log) :].split())
        keep(attempt)
    return attempt.playthrough


def keep(attempt: Attempt) -> None:
    playthrough = attempt.playthrough
    with _lock:
        _replayed[attempt.pk, attempt.deck] = attempt.log, playthrough
