"""Celery's broker on Redis, changed so that a worker outlives it with a task in hand."""

from typing import Any

import redis as client
from kombu.transport import redis


class _Channel(redis.Channel):
    def _connparams(self, *args: Any, **options: Any) -> Any:
        """Celery still uses a channel that it has given up. Any other error would end it."""
        transport: Any = self.connection
        if transport is None or transport.client is None:
            raise client.ConnectionError("This connection has been given up.")
        return super()._connparams(*args, **options)  # type: ignore[misc]


class Transport(redis.Transport):
    Channel = _Channel
