"""What players may know of a special before it opens, if staff have announced it."""

from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.storage.prepared import prepared

MOST_SHOWN = 10


class Announcement(NamedTuple):
    title: str
    opens_at: datetime


def announced() -> list[Announcement]:
    """The soonest first."""
    return [Announcement(*row) for row in _announced()]


@prepared
def _announced() -> QuerySet[Challenge, tuple[str, datetime]]:
    # The first filter follows from the second, but lets the database use its index.
    coming = Challenge.objects.filter(closes_at__gt=clock.now(), opens_at__gt=clock.now())
    shown = coming.filter(announced=True, published=True, game__in=settings.GAMES)
    return shown.order_by("opens_at", "title").values_list("title", "opens_at")[:MOST_SHOWN]
