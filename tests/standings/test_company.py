from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.players import Player
from apps.challenges.voiding import void
from apps.core import clock, relay
from apps.play import endings, starts
from apps.standings import company
from apps.standings.company import LATELY, PlayingFeed, count_playing
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_free,
    start_ranked,
)

SECOND = timedelta(seconds=1)


@pytest.fixture(autouse=True)
def _no_count_yet(monkeypatch):
    monkeypatch.setattr(PlayingFeed, "latest", None)
    monkeypatch.setattr(PlayingFeed, "rests_until", 0)


def test_it_counts_games_under_way_that_began_or_moved_lately(user, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    daily, other = make_daily(), make_daily("sunflower")
    slow, quick, _idle = (start_ranked(make_user(name), daily) for name in ("bo", "cy", "di"))
    finish(start_ranked(user, daily), 1)
    start_ranked(user, other)
    start_free(user)
    assert count_playing() == {daily.pk: 3, other.pk: 1}

    time_machine.shift(LATELY - SECOND)
    play(quick, ["d"])
    assert count_playing() == {daily.pk: 3, other.pk: 1}
    time_machine.shift(SECOND)
    assert count_playing() == {daily.pk: 1}

    play(slow, ["d"])
    assert count_playing() == {daily.pk: 2}
    endings.resign(quick.pk)
    assert count_playing() == {daily.pk: 1}


def test_nobody_is_playing_a_deal_that_has_stopped(user, time_machine):
    minute = timedelta(minutes=1)
    special = make_special(closes_at=clock.now() + minute, extra_time=minute)
    daily = make_daily()
    for challenge in (special, daily):
        start_ranked(user, challenge)
    void(daily.pk, "The cards leaked.")
    time_machine.shift(minute)
    assert count_playing() == {special.pk: 1}
    time_machine.shift(minute)
    starts.practise_challenge(Player(user.pk), special.pk)
    assert count_playing() == {}


def test_a_slow_count_is_kept_for_longer_whoever_asks(db, monkeypatch):
    now, counted = [0.0], []

    def count_for_a_tenth_of_a_second():
        counted.append(now[0])
        now[0] += 0.1
        return {}

    monkeypatch.setattr(company, "monotonic", lambda: now[0])
    monkeypatch.setattr(company, "count_playing", count_for_a_tenth_of_a_second)
    for now[0] in (0.0, 2.0, 9.9, 10.1, 12.0):
        PlayingFeed().snapshot(None)
    assert counted == [0.0, 10.1]


def test_no_page_counts(caller):
    start_ranked(caller.user, make_daily())
    with CaptureQueriesContext(connection) as made:
        for path in ("/", "/daily/summit/"):
            assert "data-playing" in caller.get(path).text
        of_pages = len(made)
        count_playing()
    assert [at for at, query in enumerate(made) if '"moved_at" >' in query["sql"]] == [of_pages]


def test_only_a_socket_that_asks_hears_of_company(site, user, monkeypatch):
    monkeypatch.setattr(relay, "POLL_SECONDS", 0.05)
    daily = make_daily()
    path = f"/ws/challenges/{daily.pk}/leaderboard/"
    with site.socket(path) as program, site.socket(path) as page:
        first = program.read()
        assert page.read() == first
        assert page.ask({"company": True}) == {"playing": {}}
        page.connection.send('{"company": true}')
        program.connection.send('{"company": "yes"}')

        attempt = start_ranked(user, daily)
        assert page.read() == {"playing": {str(daily.pk): 1}}
        finish(attempt, 1)
        messages = sorted([page.read(), page.read()], key=len)
        assert messages == [{"playing": {}}, board := program.read()]
        assert (board["version"], board["total"]) == (first["version"] + 1, 1)
