"""The background parts leave a note in the cache. It lapses unless they keep renewing it."""

import time
from typing import Any

from celery import beat
from celery.signals import heartbeat_sent
from django.core.cache import cache

# The worker and beat write every two seconds. The rest run every thirty, and may wait their turn.
LAPSES_AFTER_SECONDS = {"worker": 10, "beat": 10, "sweep": 300, "backlog": 300}


def note(part: str) -> None:
    cache.set(f"heartbeat:{part}", time.time(), LAPSES_AFTER_SECONDS[part])


def is_alive(part: str) -> bool:
    """A note from the future is from before the clock was set back, and would never lapse."""
    noted_at = cache.get(f"heartbeat:{part}")
    return noted_at is not None and noted_at < time.time() + LAPSES_AFTER_SECONDS[part]


@heartbeat_sent.connect
def note_worker(**_: Any) -> None:
    """Sent by a worker's own loop while it is connected, however busy its tasks keep it."""
    note("worker")


class Scheduler(beat.Scheduler):
    """Keeps no file: what is due is read from the database, so beat has nothing to remember."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        note("beat")
        for entry in self.schedule.values():
            # The clock has been set back. Celery would wait for it to catch up.
            if entry.last_run_at and entry.last_run_at > entry.default_now():
                entry.last_run_at = entry.default_now()
                self.populate_heap()
        return super().tick(*args, **kwargs)
