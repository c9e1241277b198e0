from contextlib import ExitStack
from datetime import timedelta
from functools import partial

import pytest

from apps.accounts.moderation import set_suspended
from apps.accounts.players import Player
from apps.challenges import voiding
from apps.core import clock
from apps.personal_data import deletion
from apps.play import appends, endings, starts
from apps.play.models import Attempt
from apps.standings.boards import Leaderboard
from apps.standings.models import PlayerTotal, Result
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS
from tests.support.waiting import at_once

SUMMIT = WINS["summit"]["moves"]

pytestmark = pytest.mark.django_db(transaction=True)


def ten_copies(user, attempt, seq, move):
    return at_once(*(partial(Caller(user).move, attempt.pk, seq, move) for _ in range(10)))


def test_ten_copies_of_a_move_apply_once(user):
    attempt = start_ranked(user, make_daily())
    replies = ten_copies(user, attempt, 0, "d")
    assert {(reply.status_code, reply.json()["seq"]) for reply in replies} == {(200, 1)}
    assert Attempt.objects.get().log == "d"


def test_ten_sockets_apply_a_move_once(site, caller):
    attempt = start_free(caller.user)
    with ExitStack() as stack:
        path = f"/ws/attempts/{attempt.pk}/"
        sockets = [stack.enter_context(site.socket(path, caller)) for _ in range(10)]
        assert {socket.read()["seq"] for socket in sockets} == {0}
        replies = at_once(*(partial(s.ask, {"seq": 0, "moves": ["d"]}) for s in sockets))
    assert {reply["seq"] for reply in replies} == {1}
    assert Attempt.objects.get().log == "d"


def test_it_is_the_condition_on_seq_that_stops_a_doubled_move(user, monkeypatch):
    monkeypatch.setattr(appends, "_APPEND", appends._APPEND.replace("AND seq = %s", "AND 0 <= %s"))
    start_free(user)
    for copy in (Attempt.objects.get(), Attempt.objects.get()):
        play(copy, ["d"])
    assert Attempt.objects.get().log.count("d") == 2


def test_of_two_different_moves_one_is_stale(user):
    attempt = start_free(user)
    replies = at_once(*(partial(Caller(user).move, attempt.pk, 0, move) for move in "4d"))
    assert sorted(reply.status_code for reply in replies) == [200, 409]
    assert Attempt.objects.get().log in ("4", "d")


def test_simultaneous_starts_make_one_ranked_attempt(user):
    route = f"challenges/{make_daily().pk}/attempt/"
    replies = at_once(*(partial(Caller(user).call, route) for _ in range(6)))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert {reply.json()["id"] for reply in replies} == {str(Attempt.objects.get().pk)}


def test_simultaneous_new_deals_leave_one_running(user):
    at_once(*[partial(starts.start_free, Player(user.pk), "summit")] * 6)
    assert Attempt.objects.running().count() == 1


def test_a_finishing_move_sent_many_times_makes_one_result(user):
    attempt = play(start_ranked(user, make_daily()), SUMMIT[:-1])
    replies = ten_copies(user, attempt, attempt.seq, SUMMIT[-1])
    assert {reply.json()["status"] for reply in replies} == {"won"}
    assert (Result.objects.count(), Leaderboard(attempt.challenge).total) == (1, 1)
    assert PlayerTotal.objects.get(scope="all").played == 1


def test_players_who_finish_together_are_all_counted():
    daily = make_daily()
    attempts = [play(start_ranked(make_user(f"p{n}"), daily), ["4"]) for n in range(2, 10)]
    at_once(*(partial(endings.resign, attempt.pk) for attempt in attempts))
    assert (Leaderboard(daily).total, Leaderboard(daily).ranking().counts) == (8, {10: 8})


def test_a_void_leaves_no_result_of_those_finishing_meanwhile():
    daily = make_daily()
    attempts = [play(start_ranked(make_user(f"p{n}"), daily), ["4"]) for n in range(2, 8)]
    at_once(partial(voiding.void, daily.pk, "Faulty"), *(partial(finish, a, 0) for a in attempts))
    assert not Result.objects.exists()
    assert not PlayerTotal.objects.exists()


STOPS = {
    "resigned": (lambda attempt, _: endings.resign(attempt.pk), "finished"),
    "sealed": (lambda attempt, time: time.move_to(attempt.challenge.seals_at), "finished"),
    "voided": (lambda attempt, _: voiding.void(attempt.challenge_id, "Faulty"), "finished"),
    "suspended": (lambda a, _: set_suspended(a.user, suspended=True), "forbidden"),
    "deleted": (lambda attempt, _: deletion.delete_account(attempt.user), "not_found"),
}


@pytest.mark.parametrize("stop", STOPS)
def test_an_open_socket_cannot_move_once_play_has_stopped(site, caller, time_machine, stop):
    attempt = start_ranked(caller.user, make_daily())
    act, code = STOPS[stop]
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        socket.read()
        assert socket.ask({"seq": 0, "moves": ["4"]})["seq"] == 1
        act(attempt, time_machine)
        assert socket.ask({"seq": 1, "moves": ["d"]})["error"]["code"] == code
    assert not Attempt.objects.exclude(log="4").exists()


def test_an_open_socket_cannot_revive_a_game_left_for_a_week(site, caller, time_machine):
    attempt = play(start_free(caller.user), ["4"])
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        socket.read()
        time_machine.move_to(clock.now() + timedelta(days=7))
        reply = socket.ask({"seq": 1, "moves": ["d"]})
    assert (reply["error"]["code"], reply["attempt"]["ending"]) == ("finished", "expired")


@pytest.mark.parametrize("how", ["sign-out", "new password"])
def test_an_open_socket_does_not_outlive_its_session(site, caller, monkeypatch, how):
    monkeypatch.setattr("apps.accounts.socket_sessions.RECHECK_SECONDS", 0)
    with site.socket(f"/ws/attempts/{start_free(caller.user).pk}/", caller) as socket:
        socket.read()
        assert socket.ask({"seq": 0, "moves": ["4"]})["seq"] == 1
        if how == "sign-out":
            caller.post("/accounts/logout/")
        else:
            caller.user.set_password("another long one")
            caller.user.save()
        assert socket.ask({"seq": 1, "moves": ["d"]})["error"]["code"] == "forbidden"
