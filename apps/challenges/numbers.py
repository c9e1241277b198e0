"""A daily's number counts the days of the site, whether or not each of them had a deal."""

from datetime import date

from django.db import transaction

from apps.challenges.models import Challenge, FirstDay
from apps.core import clock


def number_of(day: date) -> int | None:
    """The first deal fixes the first day. A day before that has no number."""
    first, _ = FirstDay.objects.get_or_create(pk=1, defaults={"day": min(day, clock.today())})
    return (day - first.day).days + 1 if day >= first.day else None


@transaction.atomic
def backdate(day: date) -> None:
    """Makes room for earlier days. It renumbers, so it is only for a site that has no players."""
    FirstDay.objects.filter(day__gt=day).update(day=day)
    for pk, its_day in Challenge.objects.exclude(number=None).values_list("pk", "day"):
        assert its_day
        Challenge.objects.filter(pk=pk).update(number=number_of(its_day))


def numbered(game: str, number: int) -> Challenge | None:
    """Among those that have opened. A replacement stands in for the deal that was voided."""
    dailies = Challenge.objects.visible().filter(game=game, number=number)
    return max(dailies, key=lambda daily: (not daily.voided, daily.opens_at), default=None)
