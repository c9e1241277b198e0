"""What `audit` and `rebuild` can say of a season.

A stored table's days are history: voids, removals and deletions since then have changed the
attempts, as they may. So only what follows from those days can be checked and mended.
"""

from collections.abc import Iterator

from apps.core.storage.database import one_moment, write_transaction
from apps.leagues.boards import mark_changed
from apps.seasons import counting
from apps.seasons.models import DailyPoints, Season, Standing
from apps.seasons.tables import ranks_and_totals


def faults_of(season: Season) -> list[str]:
    with one_moment():
        return [
            *(
                f"line {row.pk} has rank {row.rank} and {row.points:g} points, "
                f"but its days give rank {rank} and {points:g}"
                for row, rank, points in _wrong_standings(season)
            ),
            *(
                f"the points kept for challenge {row.challenge_id} differ from its attempts"
                for row in _wrong_points(season)
            ),
        ]


def rebuild_season(season: Season) -> bool:
    """Says whether it changed anything."""
    with one_moment():
        standings, kept = list(_wrong_standings(season)), [row.pk for row in _wrong_points(season)]
    # Even with neither, since a cached table may have been counted from a score since mended.
    if standings or not season.ended_at:
        with write_transaction():
            mark_changed(season.league_id)
            DailyPoints.objects.filter(pk__in=kept).delete()
            for row, rank, points in standings:
                Standing.objects.filter(pk=row.pk).update(rank=rank, points=points)
    return bool(standings or kept)


def _wrong_standings(season: Season) -> Iterator[tuple[Standing, int, float]]:
    days = {row: row.days for row in season.standings.all()}
    for row, (rank, points) in ranks_and_totals(days, season.best_days).items():
        if (row.rank, row.points) != (rank, points):
            yield row, rank, points


def _wrong_points(season: Season) -> Iterator[DailyPoints]:
    if kept := list(DailyPoints.objects.filter(season=season)):
        true = counting.count_dailies(
            [row.challenge_id for row in kept], counting.Roster(season.league_id)
        )
        for row in kept:
            counted = true[row.challenge_id]
            if len(row.user_ids) != len(row.points) or row.by_user != counted:
                yield row
