"""The moves route and the move socket judge alike, so every case here runs over both."""

import json

import pytest

from apps.accounts.players import Player
from apps.engine.playthrough import MAX_LOG
from apps.play import starts
from apps.play.models import Attempt
from tests.support.clients import Caller, refusal
from tests.support.factories import make_daily, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS

SUMMIT = WINS["summit"]["moves"]  # Begins 4 d 3 2 2.
SUNFLOWER = WINS["sunflower"]["moves"]  # Begins 5-f 4-f 2-f 7-2; the fourth turns up a card.

STATUS = {"malformed": 400, "finished": 409, "stale": 409, "too_large": 413, "illegal_move": 422}


@pytest.fixture(params=["http", "socket"])
def send(request, site, caller):
    def over_http(attempt, text):
        response = caller.post(f"/api/v1/attempts/{attempt.pk}/moves/", text, "application/json")
        error = response.json().get("error")
        assert response.status_code == (STATUS[error["code"]] if error else 200)
        return response.json()

    def over_socket(attempt, text):
        with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
            assert socket.read()["id"] == str(attempt.pk)
            return socket.ask(text)

    transport = over_http if request.param == "http" else over_socket
    return lambda attempt, body: transport(
        attempt, body if isinstance(body, str) else json.dumps(body)
    )


def log_of(attempt):
    return Attempt.objects.get(pk=attempt.pk).entries


def test_a_batch_is_stored_and_answered_with_the_attempt(send, user):
    attempt = start_ranked(user, make_daily())
    reply = send(attempt, {"seq": 0, "moves": ["4", "d"], "score": 9999})
    assert (reply["seq"], reply["mode"], reply["status"]) == (2, "ranked", "playing")
    assert (reply["view"]["score"], reply["view"]["stock"]) == (10, 15)
    assert "3" in reply["legal"]
    assert log_of(attempt) == ["4", "d"]


def test_refusals_name_their_cause_and_change_nothing(send, user):
    attempt = play(start_free(user), ["4"])
    cases = [
        ("too_large", "200 moves", {"seq": 7, "moves": ["9"] * 201}),
        ("too_large", "64 KiB", {"seq": 1, "moves": ["d"], "pad": "x" * 65_536}),
        ("malformed", "not valid JSON", "{"),
        ("malformed", "not valid JSON", ""),
        ("malformed", "object", "[]"),
        ("malformed", "nested", "[" * 30_000),
        ("malformed", "nested", {"seq": 1, "moves": ["d"], "x": [[[[[[[[[]]]]]]]]]}),
        ("malformed", "at least one", {"seq": 1, "moves": []}),
        ("malformed", "at least one", {"seq": 1, "moves": "d"}),
        ("malformed", "whole number", {"moves": ["d"]}),
        ("malformed", "whole number", {"seq": True, "moves": ["d"]}),
        ("malformed", "'9' is not a move", {"seq": 7, "moves": ["9"]}),
        ("malformed", "is not a move", {"seq": 1, "moves": ["d\n"]}),
        ("malformed", "is not a move", {"seq": 1, "moves": ["\ud800"]}),
        ("malformed", "in quotes", {"seq": 1, "moves": [3]}),
        ("malformed", "last of its batch", {"seq": 1, "moves": ["d", "3"]}),
        ("stale", "seq 1", {"seq": 0, "moves": ["d"]}),
        ("stale", "seq 1", {"seq": 0, "moves": ["4", "d"]}),
        ("stale", "seq 1", {"seq": 2, "moves": ["d", "3"]}),
        ("stale", "seq 1", {"seq": -1, "moves": ["4"]}),
        ("illegal_move", "one rank above or below", {"seq": 1, "moves": ["1"]}),
        ("illegal_move", "only in practice", {"seq": 1, "moves": ["u"]}),
    ]
    for code, cause, body in cases:
        reply = send(attempt, body)
        assert reply["error"]["code"] == code, body
        assert cause in reply["error"]["message"]
        assert reply["attempt"]["seq"] == 1
    assert log_of(attempt) == ["4"]


def test_a_batch_applies_whole_or_not_at_all(send, user):
    attempt = start_free(user)
    assert send(attempt, {"seq": 0, "moves": ["4", "1"]})["error"]["code"] == "illegal_move"
    assert log_of(attempt) == []


def test_a_resend_is_confirmed_even_after_the_end(send, user):
    attempt = play(start_free(user), SUMMIT)
    reply = send(attempt, {"seq": 1, "moves": SUMMIT[1:4]})
    assert (reply["seq"], reply["status"], reply["legal"]) == (len(SUMMIT), "won", [])
    for seq in (0, len(SUMMIT)):
        assert send(attempt, {"seq": seq, "moves": ["d"]})["error"]["code"] == "finished"
    assert log_of(attempt) == SUMMIT


def test_sunflower_undoes_until_a_card_turns_up(send, user):
    attempt = start_free(user, "sunflower")
    reply = send(attempt, {"seq": 0, "moves": ["5-f", "4-f", "u"]})
    assert (reply["seq"], reply["moves"], reply["view"]["score"]) == (3, 1, 1)
    assert "u" in reply["legal"]
    assert "u" not in send(attempt, {"seq": 3, "moves": SUNFLOWER[1:4]})["legal"]
    assert "turned up" in send(attempt, {"seq": 6, "moves": ["u"]})["error"]["message"]


def test_practice_may_batch_past_a_reveal_and_undo_anything(send, user):
    attempt = starts.practise_seed(Player(user.pk), "summit", WINS["summit"]["seed"])
    reply = send(attempt, {"seq": 0, "moves": ["4", "d", "3", "u", "u"]})
    assert (reply["seq"], reply["moves"], reply["view"]["stock"]) == (5, 1, 16)


def test_being_stuck_is_final_except_in_practice(send, user):
    seed, stuck = WINS["summit"]["seed"], ["d"] * 16
    practice = starts.practise_seed(Player(user.pk), "summit", seed, stuck)
    while practice.status == "playing":
        stuck.append(practice.playthrough.position.legal()[0])
        practice = play(practice, stuck[-1:])
    assert (practice.status, practice.over) == ("lost", False)
    assert send(practice, {"seq": practice.seq, "moves": ["u"]})["status"] == "playing"

    free = play(start_free(user), stuck)
    assert (free.status, free.ending) == ("lost", "stuck")
    assert send(free, {"seq": free.seq, "moves": ["u"]})["error"]["code"] == "finished"


def test_a_log_ends_the_game_at_its_limit(send, user):
    attempt = start_free(user, "sunflower")
    for seq in range(0, MAX_LOG - 200, 200):
        send(attempt, {"seq": seq, "moves": ["5-f", "u"] * 100})
    send(attempt, {"seq": MAX_LOG - 200, "moves": ["5-f", "u"] * 99})
    beyond = send(attempt, {"seq": MAX_LOG - 2, "moves": SUNFLOWER[:3]})
    assert beyond["error"]["code"] == "illegal_move"
    reply = send(attempt, {"seq": MAX_LOG - 2, "moves": SUNFLOWER[:2]})
    assert (reply["status"], reply["ending"], reply["view"]["score"]) == ("lost", "too_long", 2)


def test_a_refusal_leaves_the_socket_open_and_it_follows_another_device(site, caller):
    attempt = start_free(caller.user)
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        socket.read()
        assert socket.ask(b"\xff\xfe\xfd")["error"]["code"] == "malformed"
        caller.move(attempt.pk, 0, "4")
        assert socket.ask({"seq": 1, "moves": ["d"]})["seq"] == 2
        caller.move(attempt.pk, 2, "3")
        assert socket.ask({"seq": 2, "moves": ["d"]})["error"]["code"] == "stale"
    assert log_of(attempt) == ["4", "d", "3"]


def test_nobody_reaches_another_players_running_game(user, guest):
    attempts = [start_ranked(user, make_daily()), start_free(user)]
    for stranger in (guest, Caller(make_user("other"))):
        stranger.call("attempts/", {"game": "summit"})
        for attempt in attempts:
            for response in (
                stranger.read(f"attempts/{attempt.pk}/"),
                stranger.move(attempt.pk, 0, "d"),
                stranger.call(f"attempts/{attempt.pk}/resign/"),
                stranger.call("attempts/", {"attempt": str(attempt.pk)}),
            ):
                assert refusal(response) == (404, "not_found")
                assert "attempt" not in response.json()
    assert not Attempt.objects.filter(user=user).exclude(seq=0, ended_at=None).exists()
