"""A lock that threads get in the order in which they ask for it."""

from collections import deque
from threading import Condition, Lock, get_ident


class Turns:
    """Python's own lock goes back to a thread that asks again at once, however long others wait."""

    def __init__(self) -> None:
        self.line: deque[int] = deque()
        self.lock = Lock()
        self.moved = Condition(self.lock)

    def is_mine(self) -> bool:
        with self.lock:
            return bool(self.line) and self.line[0] == get_ident()

    def take(self, timeout: float) -> bool:
        """False if the turn did not come in time. Call `leave` either way."""
        me = get_ident()
        with self.lock:
            self.line.append(me)
            return self.line[0] == me or self.moved.wait_for(lambda: self.line[0] == me, timeout)

    def leave(self) -> None:
        with self.lock:
            self.line.remove(get_ident())
            if self.line:
                self.moved.notify_all()
