"""Boards say who is a bot, also those that were cached or being watched before the mark."""

import re

import pytest

from apps.leagues import members
from tests.seasons.steps import make_season
from tests.support.contests import ended_season, finished_race
from tests.support.factories import finish, make_daily, make_user, start_ranked
from tests.support.tokens import token_for

MARKED = re.compile(r'>Bot</span> <a href="/players/(\w+)/"')


@pytest.fixture
def league(user):
    return members.create_league(user, "Ridge")


def test_every_board_notices_the_mark(caller, user, league, django_capture_on_commit_callbacks):
    ended = ended_season(league, user, days_ago=3)
    running, daily, ben = make_season(league), make_daily(), make_user("ben")
    members.join(ben, league.invite_token)
    finish(start_ranked(user, daily)), finish(start_ranked(ben, daily), 3)
    race, own = finished_race(user), f"leagues/{league.pk}"
    seasons = [f"{own}/seasons/{season.pk}/" for season in (ended, running)]
    months = ["boards/summit/month/", f"{own}/boards/summit/month/"]
    boards = [f"{under}challenges/{daily.pk}/leaderboard/" for under in ("", f"{own}/")]
    pages = [f"challenges/{daily.pk}/", "boards/", months[0], "boards/summit/best/", f"{own}/"]
    pages += [f"{own}/seasons/", *seasons]
    routes = [*boards, *months, *seasons, f"{own}/", f"races/{race.pk}/"]
    routes += [f"races/{race.pk}/rounds/"]

    def marked():
        return {f"/{page}": set(MARKED.findall(caller.get(f"/{page}").text)) for page in pages} | {
            route: set(bots_in(caller.read(route).json())) for route in routes
        }

    assert not any(marked().values())
    with django_capture_on_commit_callbacks(execute=True):
        token_for(user, "play")
    assert {where: names for where, names in marked().items() if names != {"ada"}} == {}
    assert "marked as a bot" in caller.get("/players/ada/").text


def test_a_leagues_list_of_members_has_the_mark(caller, user, league):
    members.join(make_user("ben"), league.invite_token)
    token_for(user, "play")
    assert MARKED.findall(caller.get(f"/leagues/{league.pk}/").text) == ["ada"]


def bots_in(node):
    if isinstance(node, dict):
        yield from [node["player"]] if node.get("is_bot") else bots_in(list(node.values()))
    elif isinstance(node, list):
        for child in node:
            yield from bots_in(child)


@pytest.mark.parametrize("watched", ["board", "league", "race"])
def test_a_watched_board_notices_the_mark(site, caller, user, league, watched):
    finish(start_ranked(user, daily := make_daily()))
    board = f"challenges/{daily.pk}/leaderboard/"
    if watched == "race":
        path = f"races/{finished_race(user).pk}/"
    else:
        path = board if watched == "board" else f"leagues/{league.pk}/{board}"
    with site.socket(f"/ws/{path}", caller) as socket:
        assert not any(bots_in(socket.read()))
        token_for(user, "play")
        assert list(bots_in(socket.read(10))) == ["ada"]
