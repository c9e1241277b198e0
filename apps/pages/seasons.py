"""What pages show of a league's seasons."""

from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any

from apps.accounts.models import User
from apps.core import clock
from apps.games.registry import GAMES
from apps.leagues.models import League
from apps.seasons import ending
from apps.seasons.champions import crowns_of
from apps.seasons.counting import Roster
from apps.seasons.dailies import Fate
from apps.seasons.models import Season
from apps.seasons.tables import Line, table_of

LEADERS = 10
CROWNS_ON_LEAGUE_PAGE = 5
# A new champion heads the league's page for this long.
CELEBRATED_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Preview:
    """The top of a season's table, and the reader's own line."""

    season: Season
    lines: list[Line]


@dataclass(frozen=True)
class CalendarDay:
    day: date
    # "counts", "lost" (no daily counts), "ahead", or empty if it is not a day of the season.
    kind: str


@dataclass(frozen=True)
class Loss:
    """A game that gave no points on a day of the season."""

    day: date
    game: str
    # None if it had no daily.
    fate: Fate | None


class Chances:
    """Who could have won points on which days, so that no other day looks missed."""

    def __init__(self, season: Season, fates: list[tuple[date, str, Fate]]) -> None:
        self.days = {day for day, _, fate in fates if fate == "counts"}
        self.joined: dict[int | None, date] = {
            user_id: clock.day_of(min(joined_at for joined_at, _ in periods))
            for user_id, periods in Roster(season.league_id).periods.items()
        }

    def had(self, user_id: int | None, day: date) -> bool:
        return day in self.days and day >= self.joined.get(user_id, day)


def league_context(league: League, user: User) -> dict[str, Any]:
    """For `seasons/current.html` and `seasons/champions.html`."""
    unfinished = previews(league, user)
    crowns = crowns_of(league.seasons.finished()[: CROWNS_ON_LEAGUE_PAGE + 1])
    since = clock.now() - CELEBRATED_FOR
    fresh = [c for c in crowns if c.champions and c.season.ended_at and c.season.ended_at > since]
    return {
        "seasons": {
            "unfinished": unfinished,
            "celebrated": [c for c in fresh if c.season.ended_at == fresh[0].season.ended_at],
            "crowns": crowns[:CROWNS_ON_LEAGUE_PAGE],
            "has_more": len(crowns) > CROWNS_ON_LEAGUE_PAGE,
        }
    }


def previews(league: League, user: User) -> list[Preview]:
    """Those that are running, and then those to come."""
    seasons = ending.unfinished_seasons(league)
    running = [each for each in seasons if each.state == "running"]
    coming = sorted((each for each in seasons if each not in running), key=lambda s: s.first_day)
    return [
        *(Preview(season, _leaders(table_of(season), user)) for season in running),
        *(Preview(season, []) for season in coming),
    ]


def _leaders(table: list[Line], user: User) -> list[Line]:
    played = [line for line in table if line.points]
    return played[:LEADERS] + [line for line in played[LEADERS:] if line.user_id == user.pk]


def calendar_of(season: Season, fates: list[tuple[date, str, Fate]]) -> list[tuple[date, Any]]:
    """Each month's first day, with the weeks that the season touches. Weeks start on Monday."""
    counting, today = {day for day, _, fate in fates if fate == "counts"}, clock.today()
    kinds = {
        day: "counts" if day in counting else "ahead" if day >= today else "lost"
        for day in season.days
    }
    months = []
    for first, _ in groupby(day.replace(day=1) for day in season.days):
        weeks = [
            [CalendarDay(d, kinds.get(d, "")) if d.month == first.month else None for d in week]
            for week in Calendar().monthdatescalendar(first.year, first.month)
            if week[-1] >= season.first_day and week[0] <= season.last_day
        ]
        months.append((first, weeks))
    return months


def losses_of(season: Season, fates: list[tuple[date, str, Fate]]) -> list[Loss]:
    """The latest first. A voided daily that was replaced by one that counts is no loss."""
    found: defaultdict[tuple[date, str], list[Fate]] = defaultdict(list)
    for day, game, fate in fates:
        found[day, game].append(fate)
    today = clock.today()
    return [
        Loss(day, GAMES[game].title, each[-1] if each else None)
        for day in reversed(season.days)
        for game in season.games
        if "counts" not in (each := found[day, game]) and (each or day < today)
    ]
