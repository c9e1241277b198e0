"""One deal per game and day. Everything here is safe to repeat, and to run twice at once."""

from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils.dateformat import format as format_date

from apps.challenges.deals import deal_fields
from apps.challenges.models import Challenge, ChallengeQuerySet, Kind
from apps.core import clock
from apps.engine.decks import fresh_seed
from apps.engine.games import GAMES

DAY = timedelta(days=1)


def open_challenges() -> list[Challenge]:
    """Dailies first."""
    return with_todays(Challenge.objects.open().order_by("kind", "game", "-opens_at"))


def with_todays(challenges: ChallengeQuerySet) -> list[Challenge]:
    """Reads challenges that should include today's. If one is missing, it is dealt unverified."""
    today = clock.today()
    served = {c.game for c in challenges if c.day and c.day >= today and c.state == "open"}
    if served.issuperset(settings.GAMES):
        return list(challenges)
    for game in set(settings.GAMES) - served:
        retime(game)
        if is_missing(game, today):
            publish(game, today, deal_fields(game, fresh_seed()))
    return list(challenges.all())


def current(game: str) -> Challenge | None:
    """Today's daily, or the voided one that has not been replaced."""
    for challenge in open_challenges():
        if (challenge.game, challenge.kind) == (game, Kind.DAILY):
            return challenge
    return Challenge.objects.visible().dailies(game).order_by("day", "opens_at").last()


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
        title=title(game, day),
        opens_at=opens_at,
        closes_at=closes_at,
        published=True,
        **deal,
    )
    Challenge.objects.bulk_create([daily], ignore_conflicts=True)


def title(game: str, day: date) -> str:
    return f"{GAMES[game].title}, {format_date(day, 'j F Y')}"


def window(game: str, day: date) -> tuple[datetime, datetime]:
    """Midnight to midnight, but with no gap after a daily that opened in another time zone."""
    opens_at = clock.midnight(day)
    before = Challenge.objects.visible().dailies(game).filter(day=day - DAY)
    closed_at = before.order_by("closes_at").values_list("closes_at", flat=True).last()
    return min(opens_at, closed_at or opens_at), clock.midnight(day + DAY)


def retime(game: str) -> None:
    """Moves unopened dailies to the site's time zone, in case that has changed."""
    unopened = Challenge.objects.dailies(game).unopened()
    for pk, day, *old_window in unopened.values_list("pk", "day", "opens_at", "closes_at"):
        assert day
        opens_at, closes_at = window(game, day)
        if [opens_at, closes_at] != old_window:
            unopened.filter(pk=pk).update(opens_at=opens_at, closes_at=closes_at)
