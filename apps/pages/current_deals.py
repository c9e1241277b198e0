"""Which deals a page calls today's, and for how long that holds."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from apps.challenges import dailies
from apps.challenges.dailies import DAY
from apps.challenges.models import Challenge
from apps.core import clock
from apps.races.models import Race
from apps.standings.replacements import is_replaced

# How soon a page looks again, while it says that games are still being counted.
RECOUNT_AFTER = timedelta(seconds=30)
# The same while it lists races, which fill, start and finish without telling it.
RELIST_AFTER = timedelta(seconds=45)


def todays_dailies(challenges: list[Challenge]) -> dict[str, Challenge]:
    """By game. Not an earlier one that was extended, and a voided one only until it is replaced."""
    today = clock.today()
    return {
        daily.game: daily
        for daily in challenges
        if daily.day
        and daily.day >= today
        and daily.state == "open"
        and not is_replaced(daily, challenges)
    }


def next_deal_at(todays: Iterable[Challenge]) -> datetime:
    return dailies.next_deal_at((each.day, each.closes_at) for each in todays if each.day)


def seconds_until_change(
    shown: Iterable[Challenge], *, is_complete: bool = True, also: Iterable[datetime] = ()
) -> int:
    """Until the day turns, or one of these closes or is sealed. The script then asks again."""
    now = clock.now()
    times = [_midnight(), *also, *(at for each in shown for at in (each.closes_at, each.seals_at))]
    if not is_complete:
        times.append(now + RECOUNT_AFTER)
    return int((min(at for at in times if at > now) - now).total_seconds()) + 1


def times_to_relist(races: Iterable[Race]) -> list[datetime]:
    """For `seconds_until_change`: before long, and as each race's set time comes."""
    return [clock.now() + RELIST_AFTER, *(race.starts_at for race in races if race.starts_at)]


def _midnight() -> datetime:
    return clock.midnight(clock.today() + DAY)
