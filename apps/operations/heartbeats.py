"""The background parts leave a note in the cache. It lapses unless they keep renewing it."""

from typing import Any

from celery import beat
from celery.signals import heartbeat_sent
from django.core.cache import cache

# The worker and beat write every two seconds. A sweep runs every thirty, and may wait its turn.
LAPSES_AFTER_SECONDS = {"worker": 10, "beat": 10, "sweep": 300}


def note(part: str) -> None:
    cache.set(f"heartbeat:{part}", True, LAPSES_AFTER_SECONDS[part])


def is_alive(part: str) -> bool:
    return bool(cache.get(f"heartbeat:{part}"))


@heartbeat_sent.connect
def note_worker(**_: Any) -> None:
    """Sent by a worker's own loop while it is connected, however busy its tasks keep it."""
    note("worker")


class Scheduler(beat.Scheduler):
    """Keeps no file: what is due is read from the database, so beat has nothing to remember."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        note("beat")
        return super().tick(*args, **kwargs)
