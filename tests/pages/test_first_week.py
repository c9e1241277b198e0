"""What a player sees of their own figures, from before their first game."""

import re
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

import pytest

from apps.accounts.players import Player
from apps.core import clock
from apps.leagues import members
from apps.pages.templatetags.figures import figure
from apps.play.guests import adopt
from tests.pages.histories import give_history, past_dailies
from tests.pages.reading import links, words
from tests.seasons.steps import make_season
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_user, start_free, start_ranked

PROFILE = "/players/ada/"
DAY = timedelta(days=1)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("1080.00", "1,080"),
        ("857.50", "857.50"),
        ("52.00", "52"),
        ("35.20", "35.20"),
        ("0.00", "0"),
    ],
)
def test_decimals_show_only_where_they_tell_something(number, text):
    assert figure(Decimal(number)) == text


def test_someone_who_has_not_played_has_no_zeros_or_dashes(caller):
    past_dailies(2)
    text = words(caller.get(PROFILE))
    assert text.count("No games yet") == 2
    assert "Randy Rasa 1,186 735 61.97% 35.20" in text
    assert not re.search(r"–|\b0\b|streak|no result", text)


def test_a_run_of_wins_is_told_once_there_is_one(guest, user):
    told = []
    for moves in (1, None, None, 1, None):
        finish(start_free(user), moves)
        run = re.search(r"(Most w|W)ins in a row \d( \(best \d\))?", words(guest.get(PROFILE)))
        told.append(run and run[0])
    assert told == [
        None,
        "Wins in a row 1",
        "Wins in a row 2",
        "Most wins in a row 2",
        "Wins in a row 1 (best 2)",
    ]


def test_the_first_game_is_charted_against_everyones_average(guest, user):
    def chart():
        return guest.get(PROFILE).context["summaries"][0]["latest"]

    finish(start_free(user))
    assert ([bar.attempt.score for bar in chart().bars], chart().site_average) == ([1_065], None)
    finish(start_free(make_user("bo")), 1)
    finish(start_free(user), 1)
    assert [bar.attempt.score for bar in chart().bars] == [1_065, 10]
    assert chart().bars[0].top < chart().site_y < chart().bars[1].top
    text = words(guest.get(PROFILE))
    assert "everyone’s average, 362." in text
    assert "Spread of scores From 10 to 1,065." in text


def test_months_are_charted_once_there_are_two(guest, user):
    dailies = past_dailies(21)
    give_history(user, dailies[:28], free=0)
    assert "by month" not in words(guest.get(PROFILE))
    give_history(user, dailies[28:], free=0)
    text = words(guest.get(PROFILE))
    assert re.search(r"by month .* Mar 2027 14 21.43% [\d.]+ Feb 2027 7 ", text)


def test_days_before_the_account_or_with_no_daily_are_not_missed(db, time_machine):
    past_dailies(20)
    visitor = Player(guest_id=uuid4())
    with clock.pretend(clock.now() - 2 * DAY):
        finish(start_free(visitor))
    user = make_user("bo", date_joined=clock.now())
    adopt(visitor.guest_id, user)
    finish(start_ranked(user, make_daily()))
    time_machine.shift(DAY)
    make_daily()
    time_machine.shift(2 * DAY)
    make_daily()

    caller = Caller(user)
    profile = caller.get("/players/bo/")
    assert "13 14 15 1st 16 no result 17 18 still to play 19" in words(profile)
    assert not any("month=2027-02" in link for link in links(profile))
    marks = re.findall(r'class="mark ?(\w*)" data-kind="summit" role', caller.get("/archive/").text)
    assert marks == ["before"] * 14 + ["done", ""]


def test_playing_since_counts_games_as_a_guest(guest, user):
    visitor = Player(guest_id=uuid4())
    with clock.pretend(clock.now() - 16 * DAY):
        finish(start_free(visitor))
    adopt(visitor.guest_id, user)
    assert "Playing since February 2027" in words(guest.get(PROFILE))


def test_a_league_marks_only_days_that_a_member_could_have_played(caller, user, time_machine):
    past_dailies(1)
    league = members.create_league(user, "Ridge")
    assert "before any of you joined" in words(caller.get(f"/leagues/{league.pk}/days/"))
    season = make_season(league, days=5, games=["summit"])
    finish(start_ranked(user, make_daily()))
    time_machine.shift(2 * DAY)
    members.join(make_user("bo"), league.invite_token)
    make_daily()
    page = caller.get(f"/leagues/{league.pk}/seasons/{season.pk}/")
    # The latest day first: today, a day with no daily, and the day before Bo joined.
    assert '<td class="missed"></td><td></td><td>1</td>' in page.text
    assert '<td class="missed"></td><td></td><td></td>' in page.text
    assert "1 ada 1 1 bo No games" in words(page)
