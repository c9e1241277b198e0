"""A season's table: live until its last daily is sealed, and stored from then on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from apps.core import clock
from apps.seasons import counting
from apps.seasons.dailies import all_dailies
from apps.seasons.models import Season
from apps.standings.placing_points import ranks_by_points

Who = TypeVar("Who")


@dataclass(frozen=True)
class Line:
    rank: int
    # Both are None for a deleted account.
    user_id: int | None
    player: str | None
    points: float
    # The points of each of `Season.days`: 0 for a day that they did not play.
    days: list[float]
    is_bot: bool = False

    @property
    def days_played(self) -> int:
        return len(self.days) - self.days.count(0)

    def counted_days(self, best_days: int | None) -> set[int]:
        """The indexes of the days that make up `points`. Of equal days, the earlier counts."""
        played = [index for index, points in enumerate(self.days) if points]
        return set(sorted(played, key=self.days.__getitem__, reverse=True)[:best_days])


def table_of(season: Season) -> list[Line]:
    """Best first. Get the season from `ending`, which stores it if due. Use no transaction."""
    if season.ended_at:
        return _stored(season)
    counting.end_unfinished_games(season)

    def count() -> list[Line]:
        roster = counting.Roster(season.league_id)
        return lines_of(season, counting.count_days(season, roster, clock.now()), roster)

    # A void comes before the changes to results that raise the league's version.
    voids = all_dailies(season).exclude(voided_at=None).count()
    stamp = counting.version_of(season.league_id), voids
    return counting.remembered(f"season:{season.pk}:table", stamp, count)


def lines_of(
    season: Season, days: Mapping[int, list[float]], roster: counting.Roster
) -> list[Line]:
    """Those who share a rank are listed by name."""
    names = roster.names
    by_name = {pk: days[pk] for pk in sorted(days, key=lambda pk: names[pk].casefold())}
    return [
        Line(rank, user_id, names[user_id], points, days[user_id], user_id in roster.bots)
        for user_id, (rank, points) in ranks_and_totals(by_name, season.best_days).items()
    ]


def ranks_and_totals(
    days: Mapping[Who, Sequence[float]], best_days: int | None
) -> dict[Who, tuple[int, float]]:
    """Best first."""
    totals = {
        who: sum(sorted(points, reverse=True)[:best_days] if best_days else points)
        for who, points in days.items()
    }
    return {who: (rank, totals[who]) for who, rank in ranks_by_points(totals).items()}


def _stored(season: Season) -> list[Line]:
    return [
        Line(
            row.rank,
            row.user_id if row.player else None,
            row.player,
            row.points,
            row.days,
            row.is_bot,
        )
        for row in season.standings.select_related("user")
    ]
