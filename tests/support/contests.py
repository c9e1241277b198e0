"""Races and seasons in each state, for the checks that span the site."""

from datetime import timedelta

from apps.core import clock
from apps.deal_pool.models import Deal
from apps.engine.decks import fresh_seed
from apps.play import endings
from apps.play.models import Attempt
from apps.races import hosting, joining, progress
from apps.seasons import ending
from tests.seasons.steps import make_season
from tests.support.factories import make_daily, play, start_ranked
from tests.support.pool import add_seeds

SECOND = timedelta(seconds=1)


def lobby(host, *others, **options):
    race = hosting.create_race(host, "summit", **options)
    for other in others:
        joining.join(other, race.pk)
    return race


def running_race(host, *others, **options):
    """Its only round began five seconds ago."""
    with clock.pretend(clock.now() - 10 * SECOND):
        Deal.objects.all().delete()
        add_seeds("summit", fresh_seed())
        race = hosting.start(host, lobby(host, *others, minutes=30, **options).pk)
    return progress.advance(race)


def finished_race(host, *others, **options):
    """Everyone drew one card, and resigned."""
    with clock.pretend(clock.now() - 60 * SECOND):
        race = running_race(host, *others, **options)
        for user in (host, *others):
            endings.resign(play(attempt_in(race, user), ["d"]).pk)
    return progress.advance(race)


def attempt_in(race, user):
    return Attempt.objects.get(entry__round__race=race, user=user)


def ended_season(league, *players, days_ago=400, **choices):
    """Of one day, on which each of these members drew one card."""
    with clock.pretend(clock.now() - timedelta(days_ago)):
        league.memberships.update(joined_at=clock.now())
        season, daily = make_season(league, days=1, games=["summit"], **choices), make_daily()
        for player in players:
            endings.resign(play(start_ranked(player, daily), ["d"]).pk)
    return ending.find(league, season.pk)
