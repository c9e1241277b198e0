"""The threads on which a web process does its work, each keeping one database connection.

Work of each kind queues for a few threads of its own. So a burst costs no more for each request
than a trickle, and slow work holds up only its own kind. docs/operating.md states these sizes.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import translation

from apps.core.monitoring.outages import busy_refusal, database_refusal
from apps.core.storage.database import drop_dead_connection

T = TypeVar("T")

# Several times as long as a page takes.
SLOW_SECONDS = 0.05


class Pool:
    def __init__(self, name: str, *, threads: int, queue: int, wait_seconds: float = 30) -> None:
        self.name, self.threads, self.queue = name, threads, queue
        self.wait_seconds = wait_seconds
        self.waiting = 0
        self.free = asyncio.Semaphore(threads)
        # The last to work is the next, since its connection has the plans and the warm memory.
        self.idle = [ThreadPoolExecutor(1, name) for _ in range(threads)]

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Raises `Unavailable` if the queue is too long or too slow, or the database fails."""
        await (self._wait_in_queue() if self.free.locked() else self.free.acquire())
        loop, language = asyncio.get_running_loop(), translation.get_language()
        thread, place = self.idle.pop(), self.threads
        try:
            return await loop.run_in_executor(thread, _on_thread, language, work, *args)
        except asyncio.CancelledError:
            place = 0  # It may still be at work.
            raise
        finally:
            self.idle.insert(place, thread)
            self.free.release()

    async def _wait_in_queue(self) -> None:
        if self.waiting >= self.queue:
            raise busy_refusal(f"the queue for {self.name} is full, at {self.queue:,}")
        self.waiting += 1
        try:
            async with asyncio.timeout(self.wait_seconds):
                await self.free.acquire()
        except TimeoutError:
            raise busy_refusal(f"{self.wait_seconds} s in the queue for {self.name}") from None
        finally:
            self.waiting -= 1


class OneAtATime(Pool):
    """Its other threads only overtake slow work.

    This is for work that waits for nothing. Two such threads would be no quicker than one, and
    would pass the GIL between them while a move waits for it.
    """

    def __init__(self, name: str, *, threads: int, queue: int) -> None:
        super().__init__(name, threads=threads, queue=queue)
        self.at_work, self.slow_at = Lock(), 0.0

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        return await super().run(self._in_turn, work, *args)

    def _in_turn(self, work: Callable[..., T], *args: Any) -> T:
        if not self.at_work.acquire(timeout=max(0, self.slow_at - time.monotonic())):
            return work(*args)
        try:
            self.slow_at = time.monotonic() + SLOW_SECONDS
            return work(*args)
        finally:
            self.at_work.release()


def _on_thread(language: str, work: Callable[..., T], *args: Any) -> T:
    translation.activate(language)
    drop_dead_connection()
    try:
        return work(*args)
    except DatabaseError as error:
        raise database_refusal(error) from error


# On PostgreSQL, one page is made while another waits for an answer.
PAGES = (OneAtATime if connection.vendor == "sqlite" else Pool)("pages", threads=2, queue=1_000)
GAMES = Pool("games", threads=3, queue=1_000)
# A round of a race opens all its tables at once, and no move should wait behind them.
TABLES = Pool("tables", threads=1, queue=5_000)
# A restart brings every viewer back at once.
FEEDS = Pool("feeds", threads=2, queue=5_000)
# Hashing a password takes up to a second, and a whole class may sign up at once.
ACCOUNTS = Pool("accounts", threads=2, queue=100, wait_seconds=120)
# These wait for the sign-in provider, which may be slow or gone.
PROVIDER = Pool("provider", threads=2, queue=300, wait_seconds=60)
ADMIN = Pool("admin", threads=2, queue=50)
DOWNLOADS = Pool("downloads", threads=1, queue=100)
STATIC = Pool("static", threads=1, queue=5_000)
HEALTH = Pool("health", threads=1, queue=50)
