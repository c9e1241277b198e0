"""How much and how often. docs/api.md states each limit."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache

from apps.core.refusals import RateLimited

MAX_JSON_BYTES = 64 * 1024
MAX_JSON_DEPTH = 8
# Up to here a caller gets a full refusal; past it the server stops reading.
MAX_BODY_BYTES = 1024 * 1024
MAX_SOCKETS_PER_ADDRESS = 500


@dataclass(frozen=True)
class Rate:
    what: str
    per_minute: int

    def spend(self, spender: str) -> None:
        """Counts one use in the cache, which all web processes share."""
        if not settings.RATE_LIMITS:
            return
        minute, second = divmod(int(time.time()), 60)
        key = f"rate:{self.what.replace(' ', '-')}:{spender}:{minute}"
        if _count(key) > self.per_minute:
            wait = 60 - second
            raise RateLimited(
                f"The limit is {self.per_minute:,} {self.what} a minute. Try again in {wait} s.",
                retry_after=wait,
            )


def _count(key: str) -> int:
    # A loop, since Redis can go or come back between any two calls.
    while True:
        try:
            return cache.incr(key)
        except ValueError:
            cache.add(key, 0, timeout=120)


MOVES = Rate("move requests", 3_000)
NEW_DEALS = Rate("new deals", 120)
ANALYSES = Rate("reviews and hints", 30)
EXPORTS = Rate("downloads", 6)
# A guest can drop their cookie and come back as someone new, so addresses are counted too.
NEW_DEALS_BY_ADDRESS = Rate("new deals from one address", 1_200)
ANALYSES_BY_ADDRESS = Rate("reviews and hints from one address", 300)
