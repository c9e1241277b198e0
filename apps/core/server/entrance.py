"""Lets a crowd's requests in a few at a time, so that moves get the event loop between them."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache

ADMITTED_PER_TURN = 4


class Entrance:
    """Only the first to come in one turn of the loop goes straight in. The others form a line."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.is_busy = False
        self.line: deque[Callable[[], None]] = deque()

    def admits_now(self) -> bool:
        """If not, add to `line` what to call when the time comes."""
        if self.is_busy:
            return False
        self.is_busy = True
        self.loop.call_soon(self._admit_some)
        return True

    def _admit_some(self) -> None:
        self.is_busy = bool(self.line)
        for _ in range(min(ADMITTED_PER_TURN, len(self.line))):
            self.loop.call_soon(self.line.popleft())
        if self.is_busy:
            self.loop.call_soon(self._admit_some)


entrance_of = cache(Entrance)
