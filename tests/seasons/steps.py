from datetime import timedelta

from apps.core import clock
from apps.seasons import ending, planning
from apps.seasons.tables import table_of
from tests.support.factories import finish, start_ranked


def plan(days=3, after=0, **choices):
    first = clock.today() + timedelta(after)
    usual = {
        "first_day": first,
        "last_day": first + timedelta(days - 1),
        "games": ["summit", "sunflower"],
        "weekdays": [0, 1, 2, 3, 4, 5, 6],
    }
    return planning.Plan(**usual | choices)


def make_season(league, days=3, after=0, **choices):
    return planning.create_season(league.owner, league, plan(days, after, **choices))


def score(user, daily, moves):
    """In Summit, more of the first five moves make a higher score."""
    return finish(start_ranked(user, daily), moves)


def table(season):
    found = ending.find(season.league, season.pk)
    return [(line.rank, line.player, line.points) for line in table_of(found)]
