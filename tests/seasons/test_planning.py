from datetime import UTC, date, datetime, timedelta

import pytest

from apps.core.refusals import Closed, Forbidden
from apps.leagues import members
from apps.seasons import planning
from apps.seasons.models import Season
from tests.seasons.steps import make_season, plan, score
from tests.support.factories import make_daily


@pytest.mark.parametrize(
    ("choices", "field"),
    [
        ({"after": -1}, "first_day"),
        ({"after": 367}, "first_day"),
        ({"days": 0}, "last_day"),
        ({"days": 367}, "last_day"),
        ({"last_day": date.max}, "last_day"),
        ({"games": []}, "games"),
        ({"games": ["chess"]}, "games"),
        ({"weekdays": []}, "weekdays"),
        ({"days": 5, "weekdays": [5, 6]}, "weekdays"),
        ({"best_days": 0}, "best_days"),
        ({"days": 7, "weekdays": [0, 1], "best_days": 3}, "best_days"),
        ({"title": "x" * 61}, "title"),
        ({"title": "a\0b"}, "title"),
    ],
)
def test_a_bad_choice_is_refused_by_name(league, choices, field):
    with pytest.raises(planning.BadChoice) as refused:
        make_season(league, **choices)
    assert refused.value.field == field


@pytest.mark.parametrize(
    ("choices", "title"),
    [
        ({"title": "  Spring \n cup"}, "Spring cup"),
        ({"title": "\u200b"}, "15 March to 17 March 2027"),
        ({"days": 1}, "15 March 2027"),
        ({"after": 17, "days": 30}, "April 2027"),
        ({"days": 366}, "15 March 2027 to 14 March 2028"),
    ],
)
def test_a_season_without_a_title_is_named_after_its_dates(league, choices, title):
    assert str(make_season(league, **choices)) == title


def test_the_suggestion_is_this_month_or_the_next_that_is_free(user, league, time_machine):
    def suggested():
        found = planning.suggested_plan(league)
        return found.first_day.isoformat(), found.last_day.isoformat()

    assert suggested() == ("2027-03-15", "2027-03-31")
    time_machine.move_to(datetime(2027, 12, 25, tzinfo=UTC))
    assert suggested() == ("2028-01-01", "2028-01-31")
    planning.create_season(user, league, planning.suggested_plan(league))
    make_season(league, 366)
    assert suggested() == ("2028-02-01", "2028-02-29")


def test_the_same_plan_makes_one_season_and_their_number_is_limited(league, time_machine):
    for days in (1, 2, 3, 4, 4):
        make_season(league, days)
    with pytest.raises(Forbidden, match="4 seasons"):
        make_season(league, 5)
    time_machine.shift(timedelta(1))
    make_season(league, 5)
    assert Season.objects.count() == 5


def test_choices_are_fixed_once_it_starts(user, league, time_machine):
    season = make_season(league, after=1)
    planning.change_season(user, league, season.pk, plan(after=1, best_days=2))
    time_machine.shift(timedelta(hours=12))
    with pytest.raises(Closed):
        planning.change_season(user, league, season.pk, plan(after=1))
    assert Season.objects.get().best_days == 2


def test_it_can_be_called_off_until_someone_has_points(user, league):
    planning.call_off(user, league, make_season(league).pk)
    season = make_season(league)
    score(user, make_daily(), 1)
    with pytest.raises(Closed):
        planning.call_off(user, league, season.pk)
    assert Season.objects.get() == season


def test_seasons_are_the_present_owners(user, league, join):
    season, heir = make_season(league, after=1), join("bo")
    with pytest.raises(Forbidden):
        planning.create_season(heir, league, plan())
    members.leave(user, league)
    members.join(user, league.invite_token)
    # `league` still names the first owner, as in a request that began earlier.
    for act in (
        lambda: planning.create_season(user, league, plan()),
        lambda: planning.change_season(user, league, season.pk, plan()),
        lambda: planning.call_off(user, league, season.pk),
    ):
        with pytest.raises(Forbidden):
            act()
    planning.change_season(heir, league, season.pk, plan(after=2))
    assert Season.objects.get().first_day == date(2027, 3, 17)
