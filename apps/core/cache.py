import logging
import time
from functools import cache, partialmethod
from typing import Any, ClassVar

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2


@cache
def _redis(url: str) -> RedisCache:
    """One for the process. Django makes a cache per thread, so each request would reconnect."""
    # With redis-py's cap of 100 connections, a burst of requests would look like an outage.
    options = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "max_connections": 10_000}
    return RedisCache(url, {"OPTIONS": options})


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

    add = partialmethod(_call, "add")  # type: ignore[assignment]
    clear = partialmethod(_call, "clear")  # type: ignore[assignment]
    delete = partialmethod(_call, "delete")  # type: ignore[assignment]
    get = partialmethod(_call, "get")  # type: ignore[assignment]
    incr = partialmethod(_call, "incr")  # type: ignore[assignment]
    set = partialmethod(_call, "set")  # type: ignore[assignment]
    touch = partialmethod(_call, "touch")  # type: ignore[assignment]
