"""How much and how often. docs/api.md states each limit."""

import time
from dataclasses import dataclass
from ipaddress import ip_interface

from django.conf import settings
from django.core.cache import caches

from apps.core.refusals import RateLimited

MAX_JSON_BYTES = 64 * 1024
MAX_JSON_DEPTH = 8
# Up to here a caller gets a full refusal; past it the server stops reading.
MAX_BODY_BYTES = 1024 * 1024
MAX_HEADER_BYTES = 64 * 1024
# To send a whole request, or to read the next part of a reply.
MAX_STALL_SECONDS = 30
MAX_SOCKETS_PER_ADDRESS = 500

_SECONDS = {"minute": 60, "day": 24 * 3600}


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    period: str = "minute"
    # All web processes share the default cache.
    cache: str = "default"

    @property
    def per_minute(self) -> int:
        return self.most * 60 // _SECONDS[self.period]

    def spend(self, spender: str) -> None:
        if not settings.RATE_LIMITS:
            return
        length = _SECONDS[self.period]
        window, elapsed = divmod(int(time.time()), length)
        key = f"rate:{self.what.replace(' ', '-')}:{spender}:{self.period}:{window}"
        if self._count(key, length) > self.most:
            wait = length - elapsed
            raise RateLimited(
                f"The limit is {self.most:,} {self.what} a {self.period}. "
                f"Try again in {_roughly(wait)}.",
                retry_after=wait,
            )

    def _count(self, key: str, seconds: int) -> int:
        cache = caches[self.cache]
        # A loop, since Redis can go or come back between any two calls.
        while True:
            try:
                return cache.incr(key)
            except ValueError:
                if cache.add(key, 1, timeout=seconds):
                    return 1


def network_of(address: str) -> str:
    """What the limits count as one address. An IPv6 household has a whole /64 to pick from."""
    if ":" not in address or "." in address:
        return address
    try:
        return str(ip_interface(f"{address}/64").network)
    except ValueError:
        return address


def _roughly(seconds: int) -> str:
    if seconds <= 60:
        return f"{seconds} s"
    return f"{-(-seconds // 60)} min" if seconds <= 3600 else f"{-(-seconds // 3600)} h"


# Counted in the process, so that a move waits for nothing but its commit.
MOVES = Rate("move requests", 3_000, cache="local")
NEW_DEALS = Rate("new deals", 120)
DAILY_DEALS = Rate("new deals", 1_000, "day")
ANALYSES = Rate("reviews and hints", 30)
REPLAYS = Rate("replays", 60)
EXPORTS = Rate("downloads", 6)
# A guest can drop their cookie and come back as someone new, so addresses are counted too.
NEW_DEALS_BY_ADDRESS = Rate("new deals from one address", 1_200)
DAILY_DEALS_BY_ADDRESS = Rate("new deals from one address", 5_000, "day")
ANALYSES_BY_ADDRESS = Rate("reviews and hints from one address", 300)
REPLAYS_BY_ADDRESS = Rate("replays from one address", 300)
