"""The optional guards with which a page says what it has seen, and for whom it was made."""

from urllib.parse import quote

import pytest

from apps.play.models import Attempt
from tests.support.clients import Caller, refusal
from tests.support.factories import make_daily, make_user, play, start_free


def test_a_new_deal_sent_twice_deals_once(caller, user):
    seen = play(start_free(user), ["4"])
    body = {"game": "summit", "replaces": str(seen.pk), "replaces_seq": 1}
    first, second = caller.call("attempts/", body), caller.call("attempts/", body)
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json() == second.json()
    assert Attempt.objects.get(pk=seen.pk).ending == "resigned"


def test_a_new_deal_spares_a_game_or_moves_that_the_page_has_not_seen(caller, user):
    older, running = start_free(user), play(start_free(user), ["4"])
    for seen in (
        {"replaces": None},
        {"replaces": str(older.pk)},
        {"replaces": str(running.pk), "replaces_seq": 0},
    ):
        reply = caller.call("attempts/", {"game": "summit"} | seen).json()
        assert (reply["id"], reply["over"]) == (str(running.pk), False)


def test_resigning_spares_moves_that_the_page_has_not_seen(caller, user):
    route = f"attempts/{play(start_free(user), ['4']).pk}/resign/"
    assert refusal(caller.call(route, {"seq": 0})) == (409, "stale")
    assert caller.call(route, {"seq": 1}).json()["ending"] == "resigned"


@pytest.mark.parametrize("body", ["", "{", "[]", '{"seq": "soon"}'])
def test_resigning_ignores_a_body_that_it_cannot_read(caller, user, body):
    path = f"/api/v1/attempts/{start_free(user).pk}/resign/"
    assert caller.post(path, body, content_type="application/json").json()["over"]


@pytest.mark.parametrize("expected", ["guest", "user:grace"])
def test_a_page_cannot_act_as_a_player_who_has_since_signed_in(user, expected):
    reply = Caller(user, headers={"X-Player": expected}).call(
        f"challenges/{make_daily().pk}/attempt/"
    )
    assert refusal(reply) == (409, "other_player")
    assert not Attempt.objects.exists()


def test_a_page_does_not_go_on_as_a_guest_after_a_sign_out(db):
    reply = Caller(headers={"X-Player": "user:ada"}).call("attempts/", {"game": "summit"})
    assert refusal(reply) == (409, "other_player")


def test_any_name_fits_the_header(db):
    name = "Zoë 100%"
    caller = Caller(make_user(name), headers={"X-Player": f"user:{quote(name)}"})
    assert caller.call("attempts/", {"game": "summit"}).status_code == 201
