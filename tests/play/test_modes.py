"""Shared code reads a mode's rules, and never asks which mode it has."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from apps.accounts.players import Player
from apps.core import clock
from apps.core.storage.prepared import forget_statements
from apps.operations import backlog
from apps.play import starts
from apps.play.deadlines import AfterIdling
from apps.play.models import Attempt
from apps.play.modes import Mode, ModeRules
from apps.races import hosting, progress
from tests.support.clients import refusal
from tests.support.factories import finish, make_daily, start_free, start_ranked
from tests.support.pool import fill_pool
from tests.support.vectors import WINS

DAY = timedelta(days=1)


@pytest.fixture
def restate(monkeypatch):
    """Gives a mode other rules, as if it were a new one."""

    def restate(mode, rules):
        monkeypatch.setattr(mode, "rules", rules)
        forget_statements()

    yield restate
    forget_statements()


def practise(user):
    return starts.practise_seed(Player(user.pk), "summit", WINS["summit"]["seed"])


def race(user):
    fill_pool(count=1)
    lobby = hosting.create_race(user, "summit")
    with clock.pretend(hosting.start(user, lobby.pk).ends_at):
        progress.current(lobby.pk, user.pk)
    return Attempt.objects.get(mode=Mode.RACE)


@pytest.mark.parametrize("mode", Mode)
def test_a_mode_that_says_nothing_is_secret_for_good_and_counts_for_nothing(
    mode, restate, caller, guest, time_machine
):
    restate(mode, ModeRules())
    daily = make_daily()
    begin = {
        Mode.RANKED: lambda user: start_ranked(user, daily),
        Mode.FREE: start_free,
        Mode.PRACTICE: practise,
        Mode.RACE: race,
    }
    attempt = begin[mode](caller.user)
    route = f"attempts/{attempt.pk}/"
    assert caller.move(attempt.pk, 0, "d", "d").status_code == 400
    assert refusal(caller.call(f"{route}hint/")) == (403, "forbidden")
    finish(attempt, 5)
    time_machine.move_to(clock.now() + 30 * DAY)

    assert refusal(guest.read(route)) == (404, "not_found")
    assert refusal(caller.call("attempts/", {"attempt": attempt.pk})) == (403, "forbidden")
    assert refusal(caller.read(f"{route}replay/?line=best")) == (403, "forbidden")
    assert caller.read(f"{route}replay/").json()["can_retry"] is False
    review = caller.call(f"{route}review/").json()
    assert "error" in review or review["state"] == "locked"
    assert caller.get("/account/export/games/").getvalue() == b""
    assert caller.read("players/ada/stats/").json()["summit"]["played"] == 0
    assert guest.read(f"challenges/{daily.pk}/leaderboard/").json()["total"] == 0


def test_a_mode_with_no_words_of_its_own_goes_by_its_label(restate, caller):
    restate(Mode.FREE, ModeRules(in_statistics=True))
    attempt = finish(start_free(caller.user))
    share = caller.read(f"attempts/{attempt.pk}/summary/").json()["share"]
    assert share.splitlines()[0].endswith(" · Free")
    assert re.search(r'"eyebrow">\s*Free\s*<', caller.get(f"/attempts/{attempt.pk}/").text)
    assert "· Free</small>" in caller.get("/players/ada/").text


def test_a_board_needs_statistics():
    with pytest.raises(ValueError, match="in_statistics"):
        ModeRules(on_board=True)


def test_a_deadline_stated_once_stops_moves_and_is_found_by_the_backlog(
    restate, caller, time_machine
):
    restate(Mode.PRACTICE, replace(Mode.PRACTICE.rules, deadline=AfterIdling(DAY)))
    moved, left = practise(caller.user), practise(caller.user)
    time_machine.move_to(clock.now() + DAY)
    assert refusal(caller.move(moved.pk, 0, "d")) == (409, "finished")
    backlog.work()
    left.refresh_from_db()
    assert (left.ending, left.ended_at) == ("expired", left.moved_at + DAY)


def test_a_mode_that_asks_for_statistics_gets_its_own(restate, caller):
    restate(Mode.PRACTICE, replace(Mode.PRACTICE.rules, in_statistics=True))
    finish(practise(caller.user))
    stats = caller.read("players/ada/stats/").json()["summit"]
    assert [stats[scope]["won"] for scope in ("practice", "free", "ranked")] == [1, 0, 0]
    assert stats["won"] == 1


def test_each_deadline_selects_an_attempt_from_the_instant_that_it_names(user, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    attempts = [start_ranked(user, make_daily()), start_free(user), practise(user), race(user)]
    assert {attempt.mode for attempt in attempts} == set(Mode)
    for deadline in sorted(attempt.deadline for attempt in attempts if attempt.deadline):
        for now in (deadline - timedelta(microseconds=1), deadline):
            with clock.pretend(now):
                overdue = {attempt for attempt in attempts if attempt.is_overdue}
                assert set(Attempt.objects.overdue()) == overdue
    assert len(overdue) == 3
