"""Stores the moves that arrive by socket. Those that come during one commit share the next."""

import asyncio
import logging
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Thread

from django.db import connection

from apps.play.appends import Append, write_together

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100

Waiting = tuple[Append, asyncio.Future[bool]]


async def store(append: Append) -> bool:
    """True after the commit. Otherwise `make_moves` must find out what became of it."""
    stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    _queue().put((append, stored))
    return await stored


@cache
def _queue() -> SimpleQueue[Waiting]:
    """Each socket has one batch in it at most."""
    queue: SimpleQueue[Waiting] = SimpleQueue()
    Thread(target=_write_for_ever, args=[queue], name="moves", daemon=True).start()
    return queue


def _write_for_ever(queue: SimpleQueue[Waiting]) -> None:
    while True:
        group = [queue.get()]
        while len(group) < MOST_AT_ONCE and not queue.empty():
            group.append(queue.get())
        outcomes = _write([append for append, _ in group])
        with suppress(RuntimeError):  # The server has stopped.
            group[0][1].get_loop().call_soon_threadsafe(_report, group, outcomes)


def _write(appends: list[Append]) -> list[bool]:
    try:
        return write_together(appends)
    except Exception as error:
        logger.warning("Moves must be stored one by one: %s", error)
        with suppress(Exception):
            connection.close()
        return [False] * len(appends)


def _report(group: list[Waiting], outcomes: list[bool]) -> None:
    for (_, stored), outcome in zip(group, outcomes, strict=True):
        if not stored.cancelled():
            stored.set_result(outcome)
