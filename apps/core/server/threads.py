"""The threads on which a web process does its work, each keeping one database connection.

Work of each kind queues for a few threads of its own. So a burst costs no more for each request
than a trickle, and slow work holds up only its own kind. docs/operating.md states these sizes.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.utils import translation

from apps.core.monitoring.outages import busy_refusal, database_refusal
from apps.core.storage.database import drop_dead_connection

T = TypeVar("T")


class Pool:
    def __init__(self, name: str, *, threads: int, queue: int, wait_seconds: float = 30) -> None:
        self.name, self.threads, self.queue = name, threads, queue
        self.wait_seconds = wait_seconds
        self.waiting = 0
        self.free = asyncio.Semaphore(threads)
        self.executor = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Raises `Unavailable` if the queue is too long or too slow, or the database fails."""
        await (self._wait_in_queue() if self.free.locked() else self.free.acquire())
        try:
            loop, language = asyncio.get_running_loop(), translation.get_language()
            return await loop.run_in_executor(self.executor, _on_thread, language, work, *args)
        finally:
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


def _on_thread(language: str, work: Callable[..., T], *args: Any) -> T:
    translation.activate(language)
    drop_dead_connection()
    try:
        return work(*args)
    except DatabaseError as error:
        raise database_refusal(error) from error


PAGES = Pool("pages", threads=2, queue=1_000)
GAMES = Pool("games", threads=3, queue=1_000)
# A restart brings every viewer back at once.
FEEDS = Pool("feeds", threads=2, queue=5_000)
# Hashing a password takes up to a second, and a whole class may sign up at once.
ACCOUNTS = Pool("accounts", threads=2, queue=100, wait_seconds=120)
ADMIN = Pool("admin", threads=2, queue=50)
DOWNLOADS = Pool("downloads", threads=1, queue=100)
STATIC = Pool("static", threads=1, queue=5_000)
HEALTH = Pool("health", threads=1, queue=50)
