"""Counts each day's placing points among a league's members."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from django.core.cache import cache

from apps.challenges.models import where_sealed
from apps.core.refusals import NotFound
from apps.core.storage.database import write_transaction
from apps.games.registry import GAMES
from apps.leagues.models import League, Membership, PastMembership
from apps.play import endings
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.seasons.dailies import counting_dailies
from apps.seasons.models import DailyPoints, Season
from apps.standings.placing_points import placing_points

DAILIES_AT_ONCE = 20
CACHED_SECONDS = 600

Value = TypeVar("Value")
# By user: what one daily gave, and the points of each of `Season.days`.
Points = dict[int, float]
Days = dict[int, list[float]]


class Roster:
    """Who has been in a league, and when. Deleted accounts are left out."""

    def __init__(self, league_id: UUID) -> None:
        # Read first, so that nothing counted with this is older than the version says.
        self.version = version_of(league_id)
        self.names: dict[int, str] = {}
        self.bots: set[int] = set()
        self.periods: defaultdict[int, list[tuple[datetime, datetime | None]]] = defaultdict(list)
        within = {"league": league_id, "user__deleted_at": None}
        fields = ("user", "user__username", "user__is_bot", "joined_at")
        # In this order, someone who is leaving just now is found in one or the other.
        present = [(*row, None) for row in Membership.objects.filter(**within).values_list(*fields)]
        past = PastMembership.objects.filter(**within).values_list(*fields, "left_at")
        for user_id, name, is_bot, joined_at, left_at in [*present, *past]:
            self.names[user_id] = name
            if is_bot:
                self.bots.add(user_id)
            self.periods[user_id].append((joined_at, left_at))

    def was_member(self, user_id: int, at: datetime) -> bool:
        for joined_at, left_at in self.periods[user_id]:
            if joined_at <= at and (left_at is None or at < left_at):
                return True
        return False


def version_of(league_id: UUID, *, lock: bool = False) -> int | None:
    leagues = League.objects.select_for_update(no_key=True) if lock else League.objects.all()
    return leagues.filter(pk=league_id).values_list("version", flat=True).first()


def end_unfinished_games(season: Season) -> None:
    """The members' games at its sealed dailies, in case the worker has not reached them."""
    overdue = Attempt.objects.overdue().filter(
        challenge__day__range=(season.first_day, season.last_day)
    )
    for model in (Membership, PastMembership):
        members = model.objects.filter(league=season.league_id).values("user")
        for attempt_id in overdue.filter(user__in=members).values_list("pk", flat=True):
            with suppress(NotFound):  # Its account has just been deleted.
                endings.expire(attempt_id)


def count_days(season: Season, roster: Roster, until: datetime) -> Days:
    """Absentees are listed too, if they are still members."""
    dailies = counting_dailies(season, until)
    index_of = {day: index for index, day in enumerate(season.days)}
    indexes = {pk: index_of[day] for pk, day in dailies.values_list("pk", "day") if day}
    unsealed = set(dailies.exclude(where_sealed()).values_list("pk", flat=True))
    days, missing = _sum_of_kept(season, indexes)
    for start in range(0, len(missing), DAILIES_AT_ONCE):
        counted = count_dailies(missing[start : start + DAILIES_AT_ONCE], roster)
        for daily_id, points in counted.items():
            _add(season, days, indexes[daily_id], points)
        if sealed := {pk: points for pk, points in counted.items() if pk not in unsealed}:
            _keep(season, roster, sealed)
    return {
        user_id: days.get(user_id) or [0] * len(season.days)
        for user_id in roster.names
        if user_id in days or roster.was_member(user_id, until)
    }


def count_dailies(daily_ids: list[UUID], roster: Roster) -> dict[UUID, Points]:
    # Not `valid()`, nor the boards: a void after the season's end must not reach these.
    # Naming the mode lets the database look each member up, and not walk the site's attempts.
    attempts = Attempt.objects.played().filter(mode=Mode.RANKED, unranked=False, removal_reason="")
    rows = attempts.filter(challenge__in=daily_ids, user__in=roster.names).values_list(
        "challenge", "user", "began_at", "game", "score", "move_count"
    )
    sort_keys: dict[UUID, dict[int, int]] = {daily_id: {} for daily_id in daily_ids}
    for daily_id, user_id, began_at, game, score, moves in rows:
        if roster.was_member(user_id, began_at):
            sort_keys[daily_id][user_id] = GAMES[game].sort_key(score, moves)
    return {daily_id: placing_points(keys) for daily_id, keys in sort_keys.items()}


def _sum_of_kept(season: Season, indexes: dict[UUID, int]) -> tuple[Days, list[UUID]]:
    """Also the dailies that it lacks. A kept row never changes, so its id vouches for it."""
    kept = DailyPoints.objects.filter(season=season)
    row_ids = set(kept.values_list("pk", flat=True))

    def add_up() -> tuple[Days, list[UUID]]:
        days: Days = {}
        lacking = dict(indexes)
        for row in kept:
            if row.pk in row_ids and row.challenge_id in lacking:
                _add(season, days, lacking.pop(row.challenge_id), row.by_user)
        return days, list(lacking)

    stamp = row_ids, {pk.int for pk in indexes}
    return remembered(f"season:{season.pk}:kept", stamp, add_up)


def remembered(key: str, stamp: object, work_out: Callable[[], Value]) -> Value:
    """From the cache, while the stamp stays the same. Read the stamp first."""
    cached: tuple[object, Value] | None = cache.get(key)
    if cached is None or cached[0] != stamp:
        cached = stamp, work_out()
        cache.set(key, cached, CACHED_SECONDS)
    return cached[1]


def _add(season: Season, days: Days, index: int, points: Points) -> None:
    for user_id in points.keys() - days.keys():
        days[user_id] = [0] * len(season.days)
    for user_id, gained in points.items():
        days[user_id][index] += gained


@write_transaction()
def _keep(season: Season, roster: Roster, counted: dict[UUID, Points]) -> None:
    """Unless something changed during the count, which holds no lock."""
    is_unchanged = version_of(season.league_id, lock=True) == roster.version
    if is_unchanged and Season.objects.unfinished().contains(season):
        rows = [
            DailyPoints(season=season, challenge_id=pk, user_ids=[*by], points=[*by.values()])
            for pk, by in counted.items()
        ]
        DailyPoints.objects.bulk_create(rows, ignore_conflicts=True)
