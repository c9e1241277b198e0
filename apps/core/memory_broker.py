"""Celery's broker in memory, changed so that a worker sleeps until a task comes. It would poll."""

from queue import Empty
from threading import Condition
from typing import Any, ClassVar

from kombu.transport import memory

_arrival = Condition()


class _Channel(memory.Channel):
    # How many tasks have ever been sent.
    sent: ClassVar[int] = 0

    def _put(self, *args: Any, **options: Any) -> None:
        super()._put(*args, **options)
        with _arrival:
            _Channel.sent += 1
            _arrival.notify_all()


class Transport(memory.Transport):
    Channel = _Channel
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None) -> Any:  # type: ignore[override]
        while True:
            sent = _Channel.sent
            try:
                return self.cycle.get(self._deliver, timeout=timeout)
            except Empty:
                with _arrival:
                    if sent == _Channel.sent and not _arrival.wait(timeout):
                        raise TimeoutError from None
