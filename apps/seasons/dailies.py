"""Which dailies a season has, which of them count, and when the last is sealed."""

from datetime import date, datetime, timedelta
from typing import Literal

from django.db.models import QuerySet

from apps.challenges.models import Challenge, Kind, where_sealed
from apps.core import clock
from apps.seasons.models import Season

Fate = Literal["counts", "voided", "known"]


def all_dailies(season: Season) -> QuerySet[Challenge]:
    """Those that have opened. Switching a game off takes nothing from the days when it was on."""
    dailies = Challenge.objects.filter(
        kind=Kind.DAILY,
        published=True,
        opens_at__lte=clock.now(),
        game__in=season.games,
        day__range=(season.first_day, season.last_day),
    )
    return dailies if season.is_every_day else dailies.filter(day__in=season.days)


def fates(season: Season) -> list[tuple[date, str, Fate]]:
    """The day and game of each daily. A void after the season's end leaves it as it was."""
    rows = all_dailies(season).order_by("day", "game", "opens_at")
    until = season.ended_at or clock.now()
    return [
        (
            day,
            game,
            "voided" if voided_at and voided_at <= until else "known" if known else "counts",
        )
        for day, game, voided_at, known in rows.values_list("day", "game", "voided_at", "known")
        if day
    ]


def counting_dailies(season: Season, until: datetime) -> QuerySet[Challenge]:
    return all_dailies(season).filter(known=False).exclude(voided_at__lte=until)


def end_of(season: Season) -> datetime | None:
    """When its last daily was sealed, or None if that is still to come.

    An earlier day's may be the last, if it was extended. A day with no daily could be given one
    until its midnight.
    """
    midnight = clock.midnight(season.days[-1] + timedelta(1))
    if clock.now() < midnight or all_dailies(season).exclude(where_sealed()).exists():
        return None
    return max([midnight, *(daily.seals_at for daily in all_dailies(season))])
