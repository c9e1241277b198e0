"""How much and how often. docs/api.md states each limit."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from ipaddress import ip_interface

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.cache import cache
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.core.refusals import RateLimited

MAX_JSON_BYTES = 64 * 1024
MAX_JSON_DEPTH = 8
# Up to here a caller gets a full refusal; past it the server stops reading.
MAX_BODY_BYTES = 1024 * 1024
# A phone's photo fits.
MAX_LOGO_BYTES = 15 * 1024 * 1024
MAX_HEADER_BYTES = 64 * 1024
# To send a whole request or each MiB of a larger one, or to read the next part of a reply.
MAX_STALL_SECONDS = 30
MAX_SOCKETS_PER_ADDRESS = 500

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    # States the limit, as a sentence with the placeholder `most`.
    rule: StrOrPromise
    seconds: int = MINUTE

    def spend(self, spender: str) -> None:
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        if self._count(spender, window) > self.most:
            wait = self.seconds - elapsed
            rule = str(self.rule) % {"most": intcomma(self.most)}
            raise RateLimited(f"{rule} {_advice(wait)}", retry_after=wait)

    def _count(self, spender: str, window: int) -> int:
        """In the cache, which all web processes share."""
        key = f"rate:{self.name}:{spender}:{window}"
        # A loop, since Redis can go or come back between any two calls.
        while True:
            try:
                return cache.incr(key)
            except ValueError:
                if cache.add(key, 1, timeout=self.seconds):
                    return 1


@dataclass(frozen=True)
class LocalRate(Rate):
    """Counted by each process for itself."""

    # By window and spender. Only the present window is kept.
    counts: dict[int, defaultdict[str, int]] = field(default_factory=dict, init=False)

    def _count(self, spender: str, window: int) -> int:
        if (counts := self.counts.get(window)) is None:
            self.counts.clear()
            counts = self.counts[window] = defaultdict(int)
        counts[spender] += 1
        return counts[spender]


def network_of(address: str) -> str:
    """What the limits count as one address. An IPv6 household has a whole /64 to pick from."""
    if ":" not in address or "." in address:
        return address
    try:
        return str(ip_interface(f"{address}/64").network)
    except ValueError:
        return address


def _advice(seconds: int) -> str:
    if seconds <= MINUTE:
        return _("Try again in %(seconds)d s.") % {"seconds": seconds}
    if seconds <= HOUR:
        return _("Try again in %(minutes)d min.") % {"minutes": -(-seconds // MINUTE)}
    return _("Try again in %(hours)d h.") % {"hours": -(-seconds // HOUR)}


# Counted in the process, so that a move waits for nothing but its commit.
MOVES = LocalRate("moves", 3_000, _("The limit is %(most)s move requests a minute."))
NEW_DEALS = Rate("deals", 120, _("The limit is %(most)s new deals a minute."))
NEW_DEALS_A_DAY = Rate("deals-a-day", 1_000, _("The limit is %(most)s new deals a day."), DAY)
# The solver must replace each. One player's minute is well within a shelf.
CHOSEN_DEALS = Rate("chosen-deals", 12, _("The limit is %(most)s winnable or easy deals a minute."))
CHOSEN_DEALS_AN_HOUR = Rate(
    "chosen-deals-an-hour", 120, _("The limit is %(most)s winnable or easy deals an hour."), HOUR
)
ANALYSES = Rate("analyses", 30, _("The limit is %(most)s reviews and hints a minute."))
# A coach that is made with a review costs nothing more. This counts the others.
COACHINGS = Rate("coachings", 30, _("The limit is %(most)s coached games a minute."))
REPLAYS = Rate("replays", 60, _("The limit is %(most)s replays a minute."))
EXPORTS = Rate("downloads", 6, _("The limit is %(most)s downloads a minute."))
NEW_RACES = Rate("races", 60, _("The limit is %(most)s new races an hour."), HOUR)
# Each round takes a deal from the pool, which the solver must replace.
RACE_ROUNDS = Rate("race-rounds", 120, _("The limit is %(most)s rounds of races an hour."), HOUR)
RACE_CHANGES = Rate("race-changes", 120, _("The limit is %(most)s changes to races a minute."))
# A guest can drop their cookie and come back as someone new, so addresses are counted too.
NEW_DEALS_BY_ADDRESS = Rate(
    "address-deals", 1_200, _("The limit is %(most)s new deals from one address a minute.")
)
NEW_DEALS_A_DAY_BY_ADDRESS = Rate(
    "address-deals-a-day", 5_000, _("The limit is %(most)s new deals from one address a day."), DAY
)
CHOSEN_DEALS_BY_ADDRESS = Rate(
    "address-chosen-deals",
    1_200,
    _("The limit is %(most)s winnable or easy deals from one address an hour."),
    HOUR,
)
RACE_ROUNDS_BY_ADDRESS = Rate(
    "address-race-rounds",
    1_200,
    _("The limit is %(most)s rounds of races from one address an hour."),
    HOUR,
)
ANALYSES_BY_ADDRESS = Rate(
    "address-analyses", 300, _("The limit is %(most)s reviews and hints from one address a minute.")
)
COACHINGS_BY_ADDRESS = Rate(
    "address-coachings", 300, _("The limit is %(most)s coached games from one address a minute.")
)
REPLAYS_BY_ADDRESS = Rate(
    "address-replays", 300, _("The limit is %(most)s replays from one address a minute.")
)
