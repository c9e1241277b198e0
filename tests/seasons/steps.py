from datetime import timedelta

from apps.core import clock
from apps.play import endings
from apps.seasons import ending, planning
from apps.seasons.tables import table_of
from tests.support.factories import play, start_ranked
from tests.support.vectors import WINS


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


def begin(user, daily, level):
    """Follows the winning line until the score has risen that many times."""
    attempt, moves = start_ranked(user, daily), iter(WINS[daily.game]["moves"])
    for _ in range(level):
        before = attempt.playthrough.position.score
        while attempt.playthrough.position.score == before:
            attempt = play(attempt, [next(moves)])
    return attempt


def score(user, daily, level):
    return endings.resign(begin(user, daily, level).pk)


def table(season):
    found = ending.find(season.league, season.pk)
    return [(line.rank, line.player, line.points) for line in table_of(found)]
