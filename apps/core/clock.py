"""The one source of the time, replaceable so that the demo can play on other days."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, time

from django.utils import timezone

_pretended: ContextVar[datetime | None] = ContextVar("pretended", default=None)


def now() -> datetime:
    return _pretended.get() or datetime.now(UTC)


def today() -> date:
    return day_of(now())


def day_of(instant: datetime) -> date:
    return instant.astimezone(timezone.get_default_timezone()).date()


def midnight(day: date) -> datetime:
    """The instant at which that day begins in the site's time zone."""
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


def is_far_off(day: date) -> bool:
    """Over ten years away: a typing mistake, and near year 9999 one that overflows."""
    return abs(day.year - today().year) > 10


@contextmanager
def pretend(instant: datetime) -> Iterator[None]:
    token = _pretended.set(instant)
    try:
        yield
    finally:
        _pretended.reset(token)
