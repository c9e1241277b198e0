"""What must hold on all pages alike."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from apps.core import clock
from apps.core.refusals import Unavailable
from apps.leagues import members
from apps.play.models import Attempt
from tests.pages.histories import fill_board, give_history, past_dailies
from tests.pages.paths import pages
from tests.pages.reading import links, words, words_of
from tests.support.clients import Caller
from tests.support.coaching import give_coach
from tests.support.contests import ended_season, finished_race, lobby
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked

MARKUP = "<img src=x>\"'&amp;{{7}}"


@pytest.fixture
def league(user):
    return members.create_league(user, "Ridge walkers")


def test_queries_are_as_many_with_500_games_as_with_one(caller, user, league):
    yesterdays, *earlier = past_dailies(25)
    today = make_daily()
    make_daily("sunflower")
    give_history(user, [yesterdays], free=0)
    members.join(make_user("friend"), league.invite_token)
    game = Attempt.objects.get()
    paths = [
        *pages(league, yesterdays, today),
        *("/boards/sunflower/wins/", "/play/summit/", "/daily/summit/"),
        *(f"/attempts/{game.pk}/", f"/attempts/{game.pk}/review/"),
    ]

    def queries():
        counts = {}
        for path in paths:
            cache.clear()
            with CaptureQueriesContext(connection) as made:
                assert caller.get(path).status_code == 200
            counts[path] = len(made)
        return counts

    with_one = queries()
    give_history(user, earlier, free=450)
    assert Attempt.objects.count() == 500
    for challenge, prefix in [(yesterdays, "y"), (today, "t")]:
        for rival in fill_board(challenge, [f"{prefix}{n}" for n in range(5)]):
            members.join(rival, league.invite_token)
    assert queries() == with_one


def test_a_game_that_is_switched_off_leaves_every_page(caller, user, league, settings):
    dailies = past_dailies(2)
    give_history(user, dailies, free=4)
    settings.GAMES = ["summit"]
    for path in pages(league, dailies[0]):
        page = caller.get(path)
        assert page.status_code == 200
        assert "sunflower" not in page.text.lower(), path
    for path in (
        "/how-to-play/sunflower/",
        "/boards/sunflower/best/",
        f"/challenges/{dailies[1].pk}/",
    ):
        assert caller.get(path).status_code == 404
    settings.GAMES = ["sunflower"]
    assert "invented by Randy Rasa" in words(caller.get("/how-to-play/", follow=True))


def test_names_stay_text_and_nothing_is_inline(guest, user):
    """No such username can be chosen, but the pages do not rely on that."""
    user.username = MARKUP
    user.save()
    caller, league = Caller(user), members.create_league(user, MARKUP)
    members.join(make_user(f"2{MARKUP}"), league.invite_token)
    special = make_special(title=MARKUP, description=MARKUP)
    sealed = make_special(title=MARKUP, seed=MARKUP, opens_at=clock.now() - timedelta(days=2))
    give_coach(finish(start_ranked(user, special)), {0: 50})
    finish(start_ranked(user, make_daily()))
    make_special(title=MARKUP, announced=True, opens_at=clock.now() + timedelta(hours=1))
    season = ended_season(league, user, title=MARKUP)
    races = [lobby(user, title=MARKUP, league=league), finished_race(user, title=MARKUP)]
    paths = [
        *pages(league, special, sealed),
        f"/leagues/{league.pk}/seasons/{season.pk}/",
        *(f"/races/{race.pk}/{page}" for race in races for page in ("", "screen/")),
    ]

    responses = [caller.get(path) for path in paths]
    responses.append(guest.get(f"/leagues/join/{league.invite_token}/"))
    responses.append(caller.post(f"/leagues/{league.pk}/leave/", follow=True))
    for page in responses:
        assert MARKUP in words(page)
        assert not re.search(r"<img src=x|<style|\sstyle=|<script>|\son\w+=", page.text)
        assert all(link.startswith(("/", "?", "#")) for link in links(page))


def test_names_stay_text_in_the_league_socket_and_the_share_text(site):
    caller, special = Caller(make_user(MARKUP)), make_special(title=MARKUP)
    league = members.create_league(caller.user, MARKUP)
    attempt = finish(start_ranked(caller.user, special))
    with site.socket(f"/ws/leagues/{league.pk}/challenges/{special.pk}/leaderboard/", caller) as ws:
        assert ws.read()["entries"][0]["player"] == MARKUP
    assert MARKUP in caller.read(f"attempts/{attempt.pk}/summary/").json()["share"]


ODD_VALUES = ["x", "-1", "0", "9" * 30, "\0", "²", "0001-01", "9999-12", "2027-13", "9999-12-31"]
ODD_VALUES += ["0001-01-01", "0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "2027-03-28T01:30"]


def test_an_odd_query_string_is_answered_or_refused_by_name(caller, league):
    daily = past_dailies(1)[0]
    for path, names in {
        "/players/ada/": ["month", "scope", "before", "after"],
        "/archive/": ["month", "day"],
        "/boards/summit/month/": ["month", "page"],
        "/fairness/": ["page"],
        "/puzzles/": ["game"],
        f"/challenges/{daily.pk}/": ["page"],
        f"/leagues/{league.pk}/": ["month"],
        f"/leagues/{league.pk}/days/": ["day"],
        f"/leagues/{league.pk}/head-to-head/": ["page"],
        "/races/": ["page"],
    }.items():
        for name in names:
            for value in ODD_VALUES:
                page = caller.get(path, {name: value})
                if page.status_code != 200 or value == "x":
                    assert page.status_code == 400
                    assert f"“{name}” must be" in page.text


@pytest.mark.parametrize("path", ["/nowhere/", "/players/%00/", "/boards/summit/wins/"])
def test_a_missing_page_is_in_the_identity(guest, path):
    page = guest.get(path)
    assert page.status_code == 404
    assert "Page not found" in page.text
    assert "404" not in words_of(page.text).partition("Page not found")[2]


def test_a_stale_form_and_an_unknown_host_get_pages_of_our_own(db):
    stale = Caller(enforce_csrf_checks=True).post("/practice/")
    assert (stale.status_code, "That form has expired" in stale.text) == (403, True)
    stranger = Caller().get("/", headers={"Host": "unknown.invalid"})
    assert (stranger.status_code, "We could not read that" in stranger.text) == (400, True)


def test_too_many_resets_get_a_page_of_our_own(guest):
    replies = [
        guest.post("/accounts/password/reset/", {"email": "a@example.com"}) for _ in range(6)
    ]
    assert replies[-1].status_code == 429
    assert "Too many tries" in replies[-1].text


def test_the_last_resorts_need_neither_a_request_nor_the_database():
    assert "Something went wrong on our side" in render_to_string("500.html")
    assert str(Unavailable("Away just now.")) in render_to_string(
        "refusal.html", {"refusal": Unavailable("Away just now.")}
    )


def test_a_change_to_a_challenge_shows_at_once(caller):
    """Parts of these pages are cached."""
    special = make_special(title="Friday cup")
    page = f"/challenges/{special.pk}/"
    for field, value, paths, shown in [
        ("title", "Spring cup", ["/", page], "Spring cup Open until 16 Mar, 12:00"),
        ("title", "May cup", [f"{page}play/"], "Special May cup"),
        ("closes_at", clock.now() + timedelta(days=2), ["/", page], "Open until 17 Mar, 12:00"),
        ("closes_at", clock.now() + timedelta(days=3), [page], "shown on 18 Mar, 13:00"),
        ("voided_at", clock.now(), [page], "May cup Cancelled."),
    ]:
        assert not any(shown in words(caller.get(path)) for path in paths)
        setattr(special, field, value)
        special.save()
        assert all(shown in words(caller.get(path)) for path in paths)
