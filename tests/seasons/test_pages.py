from datetime import date, timedelta

import pytest

from apps.challenges import voiding
from apps.leagues import members
from apps.seasons import champions
from apps.seasons.models import Season
from tests.pages.reading import words
from tests.seasons.steps import make_season, score
from tests.support.clients import Caller, refusal
from tests.support.factories import make_daily, make_user

DAY = timedelta(days=1)
APRIL = {
    "first_day": "2027-04-01",
    "last_day": "2027-04-30",
    "games": ["summit"],
    "weekdays": [0, 4],
    "best_days": "",
}


@pytest.fixture
def pages(league):
    return f"/leagues/{league.pk}/seasons/"


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-04-01", " 2027-4-1 ", "2027/04/01", "2027.4.1", "\uff12\uff10\uff12\uff17-04-01"),
        *("1 April 2027", "1st april 2027", "1\xa0Apr\xa02027", "April 1st, 2027"),
    ],
)
def test_a_day_is_read_as_people_type_it(caller, pages, typed):
    caller.post(f"{pages}new/", APRIL | {"first_day": typed, "best_days": " 3 "})
    season = Season.objects.get()
    assert (season.first_day, season.weekdays, season.best_days) == (date(2027, 4, 1), [0, 4], 3)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"first_day": "01/04/2027"}, "Write the year first"),
        ({"first_day": "2026-04-01"}, "cannot start in the past"),
        ({"last_day": "9999-12-31"}, "366 days at most"),
        ({"games": []}, "Choose at least one of the games"),
        ({"best_days": "10"}, "The season has 9 days"),
    ],
)
def test_a_slip_is_named_and_nothing_typed_is_lost(caller, pages, slip, said):
    page = caller.post(f"{pages}new/", APRIL | {"title": "Cup"} | slip)
    assert said in words(page)
    assert 'value="Cup"' in page.text
    assert not Season.objects.exists()


def test_a_season_that_starts_today_is_read_over_first(caller, pages):
    caller.post(f"{pages}new/", APRIL)
    edit, today = f"{pages}{Season.objects.get().pk}/edit/", APRIL | {"first_day": "2027-03-15"}
    assert "Start the season now?" in words(caller.post(edit, today))
    assert "Change the season" in words(caller.post(edit, today | {"back": ""}))
    assert Season.objects.get().state == "scheduled"
    assert "Day 1 of 14" in words(caller.post(edit, today | {"start": ""}, follow=True))
    assert "its choices are fixed" in words(caller.post(edit, APRIL, follow=True))
    assert Season.objects.get().first_day == date(2027, 3, 15)


def test_only_a_press_calls_it_off(caller, league, pages):
    button = f"{pages}{make_season(league).pk}/call-off/"
    assert "Nothing was changed" in words(caller.get(button, follow=True))
    assert "is called off" in words(caller.post(button, follow=True))
    assert not Season.objects.exists()


def test_members_read_and_only_the_owner_plans(league, join, pages):
    season = make_season(league, after=1)
    member, stranger = Caller(join("bo")), Caller(make_user("stranger"))
    for route in (f"{pages}new/", f"{pages}{season.pk}/edit/", f"{pages}{season.pk}/call-off/"):
        assert [who.post(route, APRIL).status_code for who in (member, stranger)] == [403, 404]
    for route in (pages, f"{pages}{season.pk}/"):
        assert "Starts in 1 day" in words(member.get(route))
        assert member.read(route[1:]).status_code == 200
        assert refusal(stranger.read(route[1:])) == (404, "not_found")
    own = members.create_league(stranger.user, "Another")
    assert stranger.get(f"/leagues/{own.pk}/seasons/{season.pk}/").status_code == 404
    assert member.read(f"{pages[1:]}?page={10**30}").json() == []


def test_the_page_shows_each_day_and_which_count(caller, league, join, pages, time_machine):
    season, bo = make_season(league, 20, games=["summit"], best_days=2), join("bo")
    for moves in (1, 2, 3):
        daily = make_daily()
        score(caller.user, daily, moves)
        score(bo, daily, 2)
        time_machine.shift(DAY)
    voiding.void(make_daily().pk, "Faulty")
    time_machine.shift(2 * DAY)
    shown = words(caller.get(f"{pages}{season.pk}/"))
    assert "1 ada 3½ 2 1½ 1 (does not count) 1 bo 3½ 1 (does not count) 1½ 2" in shown
    assert "Fri 19 Mar: Summit Solitaire had no deal." in shown
    assert "Thu 18 Mar: the deal of Summit Solitaire was cancelled." in shown
    assert "17 Counts 18 No deal counts 19 No deal counts 20 Counts 21 To come" in shown

    time_machine.shift(12 * DAY)
    assert "1 ada 3½ 2 1½ 1 (does not count)" not in words(caller.get(f"{pages}{season.pk}/"))
    assert "1 ada 3½ 2 1½ 1 (does" in words(caller.get(f"{pages}{season.pk}/?page=2"))


def test_a_champion_is_told_until_they_look(caller, league, join, pages, time_machine):
    season, daily, bo = make_season(league, 1, title="<b>Cup</b>"), make_daily(), Caller(join("bo"))
    score(caller.user, daily, 2)
    score(bo.user, daily, 1)
    time_machine.shift(DAY)
    for_bo = words(bo.get(f"/leagues/{league.pk}/"))
    assert "Champion of <b>Cup</b> ada Winning total: 2" in for_bo
    assert "Roll of champions ada <b>Cup</b>" in for_bo
    assert "You have won <b>Cup</b> in The Ridge." in words(caller.get("/"))
    assert "You have won" not in words(bo.get("/"))
    assert "The crown is yours." in words(caller.get(f"{pages}{season.pk}/"))
    assert champions.untold(caller.user.pk) == []
