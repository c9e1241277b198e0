"""One deal per game and day. Everything here is safe to repeat, and to run twice at once."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet

from apps.challenges.deals import deal_fields
from apps.challenges.models import Challenge, Kind, where_sealed
from apps.challenges.numbers import number_of
from apps.core import clock
from apps.core.storage.prepared import prepared
from apps.engine.decks import fresh_seed

DAY = timedelta(days=1)


def open_challenges() -> list[Challenge]:
    """Dailies first."""
    return _with_todays(_open)


def recent_challenges() -> list[Challenge]:
    """Those not yet sealed, and yesterday's dailies."""
    return _with_todays(lambda: _recent(clock.today() - DAY))


def _with_todays(read: Callable[[], list[Challenge]]) -> list[Challenge]:
    """If the daily task has not left one for today, an unverified one is dealt."""
    challenges, today = read(), clock.today()
    served = {c.game for c in challenges if c.day and c.day >= today and c.state == "open"}
    if served.issuperset(settings.GAMES):
        return challenges
    for game in set(settings.GAMES) - served:
        retime(game)
        if is_missing(game, today):
            publish(game, today, deal_fields(game, fresh_seed()))
    return read()


@prepared
def _open() -> QuerySet[Challenge]:
    return Challenge.objects.open().order_by("kind", "game", "-opens_at")


@prepared
def _recent(yesterday: date) -> QuerySet[Challenge]:
    # The first filter follows from the second, but lets the database use its index.
    lately = Challenge.objects.visible().filter(closes_at__gt=clock.now() - 3 * DAY)
    return lately.filter(~where_sealed() | Q(day=yesterday)).order_by("game", "opens_at")


def current(game: str) -> Challenge | None:
    """Today's daily, or the voided one that has not been replaced."""
    for challenge in open_challenges():
        if (challenge.game, challenge.kind) == (game, Kind.DAILY):
            return challenge
    return Challenge.objects.visible().dailies(game).order_by("day", "opens_at").last()


def next_deal_at(todays: Iterable[tuple[date, datetime]]) -> datetime:
    """Given the day and the closing time of each of today's dailies.

    Extending a daily does not put off the next. A change of time zone may bring it forward.
    """
    ends = (min(closes_at, clock.midnight(day + DAY)) for day, closes_at in todays)
    return min(ends, default=None) or clock.midnight(clock.today() + DAY)


def is_missing(game: str, day: date) -> bool:
    """A voided daily is not missing: whether to replace it is for staff to say."""
    return not Challenge.objects.dailies(game).filter(day=day).exists()


def publish(game: str, day: date, deal: dict[str, Any]) -> None:
    """Does nothing if another process has just published that day's deal."""
    opens_at, closes_at = window(game, day)
    daily = Challenge(
        game=game,
        kind=Kind.DAILY,
        day=day,
        number=number_of(day),
        opens_at=opens_at,
        closes_at=closes_at,
        published=True,
        **deal,
    )
    Challenge.objects.bulk_create([daily], ignore_conflicts=True)


def window(game: str, day: date) -> tuple[datetime, datetime]:
    """Midnight to midnight, but with no gap after a daily that opened in another time zone."""
    opens_at = clock.midnight(day)
    closed_at = max((at for (at,) in _closing_times(game, day - DAY)), default=opens_at)
    return min(opens_at, closed_at), clock.midnight(day + DAY)


@prepared
def _closing_times(game: str, day: date) -> QuerySet[Challenge, tuple[datetime]]:
    return Challenge.objects.visible().dailies(game).filter(day=day).values_list("closes_at")


def retime(game: str) -> None:
    """Moves unopened dailies to the site's time zone, in case that has changed."""
    unopened = Challenge.objects.dailies(game).unopened()
    for pk, day, *old_window in unopened.values_list("pk", "day", "opens_at", "closes_at"):
        assert day
        opens_at, closes_at = window(game, day)
        if [opens_at, closes_at] != old_window:
            unopened.filter(pk=pk).update(opens_at=opens_at, closes_at=closes_at)
