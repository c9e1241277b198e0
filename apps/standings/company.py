"""How many people are playing each challenge now.

It is counted from the attempts themselves, so it holds across processes and after a crash. No index
may follow a move, so a count passes over the abandoned games too. That is why no request makes
one: each web process counts in the background while someone watches, and rests afterwards.
"""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic
from typing import Any, ClassVar
from uuid import UUID
from zlib import crc32

from django.db.models import Count, QuerySet

from apps.challenges.models import MOST_EXTRA_TIME, Challenge, where_stopped
from apps.core import clock
from apps.core.relay import Feed, Snapshot
from apps.core.storage.prepared import prepared
from apps.play.models import Attempt

# Someone is playing if their game is under way, and they began it or moved within this time.
LATELY = timedelta(minutes=5)

# Each new figure goes to every open page, so it is looked for less often than a board's.
POLLS_BETWEEN_COUNTS = 5
# A count is kept for this many times as long as it took, so counting takes 1% of a core.
REST_FACTOR = 100
LONGEST_REST_SECONDS = 30


def playing_since() -> datetime:
    return clock.now() - LATELY


def count_playing() -> dict[UUID, int]:
    """By challenge, for those that anyone is playing."""
    return dict(_playing(playing_since()))


def snapshot_of(document: dict[str, Any], audience: frozenset[int] | None = None) -> Snapshot:
    """For what has no version of its own. A checksum tells the relay whether it has changed."""
    text = json.dumps(document, separators=(",", ":"), sort_keys=True)
    return Snapshot(crc32(text.encode()), text, audience)


@dataclass(frozen=True)
class PlayingFeed(Feed):
    """One for the whole site, so a process counts once however many boards are watched."""

    # On the class, so that the rest goes on while viewers come and go.
    latest: ClassVar[Snapshot | None] = None
    rests_until: ClassVar[float] = 0

    @property
    def topic(self) -> str:
        return "playing"

    def version(self) -> int:
        return self._read().version

    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        snapshot = self._read()
        return None if snapshot.version == unless_version else snapshot

    def seconds_to_next_look(self) -> float:
        return POLLS_BETWEEN_COUNTS * super().seconds_to_next_look()

    @classmethod
    def _read(cls) -> Snapshot:
        began = monotonic()
        if cls.latest is None or began >= cls.rests_until:
            counts = {str(challenge_id): count for challenge_id, count in count_playing().items()}
            cls.latest = snapshot_of({"playing": counts})
            took = monotonic() - began
            cls.rests_until = began + min(took * REST_FACTOR, LONGEST_REST_SECONDS)
        return cls.latest


@prepared
def _playing(since: datetime) -> QuerySet[Any, tuple[UUID, int]]:
    # The first filter follows from the second, but lets the database use its index.
    recent = Challenge.objects.visible().filter(closes_at__gt=clock.now() - MOST_EXTRA_TIME)
    playable = recent.exclude(where_stopped())
    running = Attempt.objects.running().for_boards().filter(challenge__in=playable.values("pk"))
    return running.filter(moved_at__gt=since).values_list("challenge").annotate(n=Count("*"))
