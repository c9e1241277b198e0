"""Seasons as JSON, for the API and for a player's download."""

from typing import Any

from apps.seasons.champions import Crown
from apps.seasons.dailies import fates
from apps.seasons.models import Season, Standing
from apps.seasons.tables import Line, table_of


def summary(crown: Crown) -> dict[str, Any]:
    season = crown.season
    return {
        "id": str(season.pk),
        "title": season.display_title,
        "state": season.state,
        "first_day": season.first_day.isoformat(),
        "last_day": season.last_day.isoformat(),
        "games": season.games,
        "weekdays": [weekday + 1 for weekday in season.weekdays],
        "best_days": season.best_days,
        "champions": [champion.player for champion in crown.champions],
    }


def in_full(crown: Crown) -> dict[str, Any]:
    season = crown.season
    games: dict[object, list[str]] = {day: [] for day in season.days}
    for day, game, fate in fates(season):
        if fate == "counts":
            games[day].append(game)
    return summary(crown) | {
        "days": [{"day": day.isoformat(), "games": games[day]} for day in season.days],
        "table": [_line(season, line) for line in table_of(season)],
    }


def standings_of(user_id: int) -> list[dict[str, Any]]:
    """The player's lines in stored tables, also in leagues that they have left."""
    rows = Standing.objects.filter(user=user_id).select_related("season__league")
    return [
        {
            "league": row.season.league.name,
            "season": row.season.display_title,
            "rank": row.rank,
            "points": row.points,
            "days": {
                day.isoformat(): points
                for day, points in zip(row.season.days, row.days, strict=True)
                if points
            },
        }
        for row in rows.order_by("season__ended_at", "pk")
    ]


def _line(season: Season, line: Line) -> dict[str, Any]:
    played = {index for index, points in enumerate(line.days) if points}
    dropped = played - line.counted_days(season.best_days) if season.best_days else ()
    return {
        "rank": line.rank,
        "player": line.player,
        "is_bot": line.is_bot,
        "points": line.points,
        "days": line.days,
        "dropped": sorted(dropped),
    }
