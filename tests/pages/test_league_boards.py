import json
import re
from datetime import timedelta
from html import unescape

import pytest

from apps.challenges.voiding import void
from apps.core import clock
from apps.leagues import members
from apps.pages.views import league_boards
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked

DAY = timedelta(days=1)


@pytest.fixture
def league(user):
    return members.create_league(user, "Ridge walkers")


@pytest.fixture
def friend(league):
    members.join(bo := make_user("bo"), league.invite_token)
    return bo


def test_the_competition_comes_first_and_the_administration_last(caller, league):
    special = make_special(title="Friday cup")
    make_special(title="Not yet", opens_at=clock.now() + DAY)
    page = caller.get(f"/leagues/{league.pk}/")
    headings = re.findall(r"<h2[^>]*>(?:<bdi>)?([^<]*)", page.text)
    assert headings[-6:] == [
        *("Summit Solitaire", "Mount Sunflower", "Friday cup"),
        *("Monthly board", "Invite friends", "Members"),
    ]
    assert f"/ws/leagues/{league.pk}/challenges/{special.pk}/leaderboard/" in page.text


def test_long_lists_keep_the_viewers_row_and_open_whole(caller, league, friend, monkeypatch):
    monkeypatch.setattr(league_boards, "ROWS_SHOWN", 1)
    members.join(cy := make_user("cy"), league.invite_token)
    for player, moves in ((caller.user, None), (friend, 4), (cy, 1)):
        finish(start_ranked(player, make_daily()), moves)
    path = f"/leagues/{league.pk}/"
    page = Caller(cy).get(path)
    assert "1 ada 1 1,065 3 cy 1 10 Show all 3" in words(page)
    assert "Members ada Owner cy Leave Show all 3" in words(page)
    assert "?whole=1#members" in links(page)
    page = words(Caller(cy).get(f"{path}?whole=1"))
    assert "2 bo 1 40" in page
    assert "Owner bo cy Leave" in page
    assert "Show all" not in page


def test_a_past_day_has_its_dailies_and_specials_among_the_members(
    caller, league, friend, time_machine
):
    void(make_daily(seed="leaked").pk, "The cards leaked.")
    daily = make_daily()
    special = make_special(title="Friday cup", closes_at=clock.now() + timedelta(minutes=8))
    make_daily("sunflower")
    games = [finish(start_ranked(player, daily), 4) for player in (friend, make_user("outsider"))]
    finish(start_ranked(caller.user, daily), 1)
    finish(start_ranked(caller.user, special))
    review, path = f"/attempts/{games[0].pk}/review/", f"/leagues/{league.pk}/days/"

    time_machine.shift(timedelta(hours=12, minutes=30))
    page = caller.get(path)
    assert "Monday 15 March 2027" in words(page)
    assert f"/ws/leagues/{league.pk}/challenges/{daily.pk}/leaderboard/" in page.text
    assert review not in links(page)

    time_machine.shift(2 * DAY)
    page = caller.get(path, {"day": "2027-03-15"})
    assert "replaces one that was cancelled: The cards leaked." in words(page)
    assert "Score 1 bo 40 2 ada 10 Copy standings Download CSV Everyone’s board" in words(page)
    assert "Mount Sunflower Nobody in the league played it." in words(page)
    assert "Friday cup Rank Player Score 1 ada 1,065" in words(page)
    assert review in links(page)
    assert "data-leaderboard" not in page.text
    assert 'rel="next" href="?day=2027-03-16"' in page.text
    assert 'rel="prev"' not in page.text
    assert "There was no deal on this day." in words(caller.get(path))


@pytest.mark.parametrize(("asked", "shown"), [("0001-01-01", 14), ("9999-12-31", 15)])
def test_a_day_out_of_range_gives_the_nearest(caller, league, asked, shown):
    make_daily(day=clock.today() - DAY)
    make_special(title="Not yet", opens_at=clock.now() + timedelta(hours=1))
    page = words(caller.get(f"/leagues/{league.pk}/days/", {"day": asked}))
    assert f"day {shown} March 2027" in page
    assert "Not yet" not in page


def test_head_to_head_is_the_viewers_own(caller, guest, league, friend, monkeypatch):
    members.join(make_user("Cy"), league.invite_token)
    for mine, theirs in ((4, 1), (None, 4), (1, 1)):
        special = make_special()
        finish(start_ranked(caller.user, special), mine)
        finish(start_ranked(friend, special), theirs)
    path = f"/leagues/{league.pk}/head-to-head/"
    assert "They won bo 2 1 0 Cy No game in common" in words(caller.get(path))
    assert "They won ada 0 1 2 Cy" in words(Caller(friend).get(path))
    monkeypatch.setattr(league_boards, "RIVALS_ON_A_PAGE", 1)
    assert "They won Cy No game" in words(caller.get(path, {"page": 2}))

    assert "You against bo You won 2 Tied 1 They won 0" in words(caller.get("/players/bo/"))
    for viewer, name in ((guest, "bo"), (caller, "ada"), (caller, "Cy")):
        assert "You against" not in words(viewer.get(f"/players/{name}/"))


@pytest.mark.parametrize("path", ["/", "/daily/summit/"])
def test_only_a_member_is_given_tabs(caller, league, path):
    other = members.create_league(caller.user, "alps")
    [tabs] = set(re.findall(r'data-leagues="([^"]*)"', caller.get(path).text))
    assert json.loads(unescape(tabs)) == [
        {"id": str(other.pk), "name": "alps"},
        {"id": str(league.pk), "name": "Ridge walkers"},
    ]
    assert "-league" not in Caller(make_user("loner")).get(path).text
