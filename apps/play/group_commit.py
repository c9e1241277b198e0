"""Stores the moves that arrive by socket. Those that come during one commit share the next."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from apps.play.appends import Append, write_together

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100


class GroupCommit:
    def __init__(self) -> None:
        self.waiting: list[tuple[Append, asyncio.Future[bool]]] = []
        self.thread = ThreadPoolExecutor(1, "moves")
        self.writer: asyncio.Task[None] | None = None

    async def store(self, append: Append) -> bool:
        """True after the commit. Otherwise `make_moves` must find out what became of it."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.waiting.append((append, stored))
        if self.writer is None or self.writer.done():
            self.writer = asyncio.create_task(self._write_all())
        return await stored

    async def _write_all(self) -> None:
        while group := self.waiting[:MOST_AT_ONCE]:
            del self.waiting[:MOST_AT_ONCE]
            appends = [append for append, _ in group]
            written = await asyncio.get_running_loop().run_in_executor(self.thread, _write, appends)
            for (_, stored), outcome in zip(group, written, strict=True):
                if not stored.cancelled():
                    stored.set_result(outcome)


def _write(appends: list[Append]) -> list[bool]:
    try:
        return write_together(appends)
    except Exception as error:
        logger.warning("Moves must be stored one by one: %s", error)
        connection.close()
        return [False] * len(appends)


group_commit = GroupCommit()
