import logging
import time
from functools import cache, partialmethod
from typing import Any, ClassVar

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import Redis, RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

# With redis-py's cap of 100 connections, a burst of requests would look like an outage.
_OPTIONS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "max_connections": 10_000}
_INCREASE_IF_PRESENT = """
    if redis.call("EXISTS", KEYS[1]) == 1 then return redis.call("INCRBY", KEYS[1], ARGV[1]) end
"""


class _Redis(RedisCache):
    def __init__(self, url: str) -> None:
        super().__init__(url, {"OPTIONS": _OPTIONS})
        self.increase = Redis.from_url(url, **_OPTIONS).register_script(_INCREASE_IF_PRESENT)

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        """Django's own takes two round trips, on a new client."""
        count = self.increase([self.make_key(key, version)], [delta])
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return int(count)


# One for the process. Django makes a cache per thread, so each request would reconnect.
_redis = cache(_Redis)


class RedisOrLocalCache(BaseCache):
    """Redis, or this process's memory while Redis is away, so that rate limits still hold."""

    retry_at: ClassVar[float] = 0

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.redis = _redis(url)
        self.local = LocMemCache(url, params)

    def reaches_redis(self) -> bool:
        self.get("anything")
        return time.monotonic() >= self.retry_at

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                RedisOrLocalCache.retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Redis is away; limits are kept per process: %s", error)
        return getattr(self.local, method)(*args, **kwargs)

    add = partialmethod(_call, "add")
    clear = partialmethod(_call, "clear")
    delete = partialmethod(_call, "delete")
    get = partialmethod(_call, "get")
    incr = partialmethod(_call, "incr")
    set = partialmethod(_call, "set")
    touch = partialmethod(_call, "touch")
