"""Stores a season's table, once, as it stood when its last daily was sealed.

Whoever comes first does it: the worker, a reader, or a change that would otherwise reach it.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet

from apps.accounts.models import User
from apps.core import clock
from apps.core.storage.database import write_transaction
from apps.leagues.boards import mark_changed
from apps.leagues.models import League, leagues_showing
from apps.seasons import counting, tables
from apps.seasons.dailies import end_of
from apps.seasons.models import DailyPoints, Season, Standing

# A season's last day need not be one of its weekdays, so it can end this many days sooner.
_MOST_IDLE_DAYS = 6


def unfinished_seasons(league: League) -> list[Season]:
    """Those that are still so, once any that is due has been stored."""
    return [season for season in league.seasons.unfinished() if not store_if_due(season)]


def find(league: League, season_id: UUID) -> Season:
    season = Season.objects.find(league, season_id)
    if not season.ended_at and store_if_due(season):
        return Season.objects.find(league, season_id)
    return season


def due_seasons() -> QuerySet[Season]:
    """For the backlog, which gives each to `store`."""
    latest = clock.today() + timedelta(_MOST_IDLE_DAYS)
    near_their_end = Season.objects.unfinished().filter(last_day__lt=latest)
    return Season.objects.filter(pk__in=[season.pk for season in near_their_end if end_of(season)])


def store(season_id: UUID) -> None:
    for season in Season.objects.unfinished().filter(pk=season_id):
        store_if_due(season)


def store_due_seasons_of(user_id: int) -> None:
    """Call before changing a player's past results, and outside that transaction."""
    for season in Season.objects.unfinished().filter(league__in=leagues_showing(user_id)):
        store_if_due(season)


def store_if_due(season: Season) -> bool:
    """False if it has not ended."""
    ended_at = end_of(season)
    if ended_at is None:
        return False
    counting.end_unfinished_games(season)
    # The count holds no lock, so it is made again if the league changed meanwhile.
    while Season.objects.unfinished().contains(season):
        roster = counting.Roster(season.league_id)
        days = counting.count_days(season, roster, ended_at)
        _store_unless_changed(season, roster, tables.lines_of(season, days, roster), ended_at)
    return True


@write_transaction()
def _store_unless_changed(
    season: Season, roster: counting.Roster, lines: list[tables.Line], ended_at: datetime
) -> None:
    # The new rows refer to these players, and every writer locks players before leagues.
    players = User.objects.select_for_update(no_key=True).filter(pk__in=roster.names)
    list(players.order_by("pk").values_list("pk"))
    if counting.version_of(season.league_id, lock=True) != roster.version:
        return
    if Season.objects.unfinished().filter(pk=season.pk).update(ended_at=ended_at):
        Standing.objects.bulk_create(
            Standing(
                season=season,
                user_id=line.user_id,
                rank=line.rank,
                points=line.points,
                days=line.days,
            )
            for line in lines
        )
        DailyPoints.objects.filter(season=season).delete()
        mark_changed(season.league_id)
