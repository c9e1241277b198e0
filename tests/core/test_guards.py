from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest
from django.db import OperationalError
from websockets.exceptions import ConnectionClosed, InvalidStatus

from apps.core import clock, limits
from apps.play import lookup
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_daily, make_user, start_free

NEW_DEAL = {"game": "summit"}


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_post_needs_the_csrf_header(user, signed_in):
    client = Caller(user if signed_in else None, enforce_csrf_checks=True)
    client.get("/")
    assert refusal(client.call("attempts/", NEW_DEAL)) == (403, "forbidden")
    client.defaults["HTTP_X_CSRFTOKEN"] = client.cookies["csrftoken"].value
    assert client.call("attempts/", NEW_DEAL).status_code == 201


def test_sockets_refuse_another_sites_origin(site, caller):
    paths = [
        f"/ws/attempts/{start_free(caller.user).pk}/",
        f"/ws/challenges/{make_daily().pk}/leaderboard/",
    ]
    for path in paths:
        with site.socket(path, caller, origin=site.url) as socket:
            assert "error" not in socket.read()
        for origin in ("https://example.org", "http://127.0.0.1:1", "null"):
            with (
                pytest.raises(InvalidStatus, match="403"),
                site.socket(path, caller, origin=origin),
            ):
                pass


def test_an_unknown_route_or_method_gets_a_refusal_as_json(guest):
    assert refusal(guest.read("attempts/not-an-id/")) == (404, "not_found")
    assert refusal(guest.read("attempts/")) == (405, "method_not_allowed")


def test_json_is_read_whatever_the_content_type_says(guest):
    body, form = '{"game": "summit"}', "application/x-www-form-urlencoded"
    assert guest.post("/api/v1/attempts/", body, form).status_code == 201


def test_a_form_is_refused_as_bad_json(user):
    client, attempt = Caller(user, enforce_csrf_checks=True), start_free(user)
    client.get("/")
    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    for route in ("attempts/", f"attempts/{attempt.pk}/moves/"):
        assert refusal(client.post(f"/api/v1/{route}", NEW_DEAL, headers=token)) == (
            400,
            "malformed",
        )


def test_a_huge_body_is_refused_unread(site):
    huge = b"x" * (limits.MAX_BODY_BYTES + 1)
    with httpx.Client(trust_env=False) as client:
        for content in (huge, iter([huge])):
            reply = client.post(f"{site.url}/accounts/login/", content=content)
            assert refusal(reply) == (413, "too_large")


def test_a_huge_frame_closes_the_socket(site, caller):
    with site.socket(f"/ws/attempts/{start_free(caller.user).pk}/", caller) as socket:
        socket.read()
        with pytest.raises(ConnectionClosed):
            socket.ask("x" * (limits.MAX_BODY_BYTES + 1))


def test_sockets_per_address_are_limited(site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SOCKETS_PER_ADDRESS", 3)
    path = f"/ws/challenges/{make_daily().pk}/leaderboard/"
    with ExitStack() as held, pytest.raises(InvalidStatus, match="429") as refused:  # noqa: PT012
        for _ in range(4):
            held.enter_context(site.socket(path))
    assert refused.value.response.headers["Retry-After"] == "10"


def test_moves_are_limited_for_a_minute_and_per_player(caller, monkeypatch, time_machine):
    time_machine.move_to(clock.now().replace(second=20), tick=False)
    monkeypatch.setattr(limits, "MOVES", replace(limits.MOVES, most=2))
    attempt, other = start_free(caller.user), make_user("other")
    replies = [caller.move(attempt.pk, seq, "d") for seq in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert (replies[2]["Retry-After"], replies[2].json()["attempt"]["seq"]) == ("40", 2)
    assert Caller(other).move(start_free(other).pk, 0, "d").status_code == 200
    time_machine.shift(40)
    assert caller.move(attempt.pk, 2, "d").status_code == 200


def test_a_batch_counts_once_whichever_way_the_socket_takes(
    site, caller, monkeypatch, time_machine
):
    time_machine.move_to(clock.now().replace(second=0), tick=False)
    monkeypatch.setattr(limits, "MOVES", replace(limits.MOVES, most=2))
    with site.socket(f"/ws/attempts/{start_free(caller.user).pk}/", caller) as socket:
        socket.read()
        replies = [socket.ask({"seq": seq, "moves": ["d"]}) for seq in (5, 0, 1)]
    codes = [reply.get("error", {}).get("code") for reply in replies]
    assert codes == ["stale", None, "rate_limited"]


def test_guests_without_cookies_are_limited_by_address(db, monkeypatch, settings, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    monkeypatch.setattr(
        limits, "NEW_DEALS_BY_ADDRESS", replace(limits.NEW_DEALS_BY_ADDRESS, most=2)
    )
    assert [Caller().call("attempts/", NEW_DEAL).status_code for _ in range(3)] == [201, 201, 429]
    assert Caller(REMOTE_ADDR="127.0.0.2").call("attempts/", NEW_DEAL).status_code == 201
    settings.RATE_LIMITS = False
    assert Caller().call("attempts/", NEW_DEAL).status_code == 201


def test_a_database_outage_is_retryable(caller, monkeypatch):
    def outage(*_):
        raise OperationalError

    attempt = start_free(caller.user)
    monkeypatch.setattr(lookup, "_first", outage)
    assert refusal(caller.move(attempt.pk, 0, "d")) == (503, "unavailable")
    assert caller.get("/play/summit/").status_code == 503


@pytest.mark.parametrize("quota", ["NEW_DEALS_A_DAY", "NEW_DEALS_A_DAY_BY_ADDRESS"])
def test_new_games_have_a_daily_quota_that_spares_stored_ones(
    caller, monkeypatch, time_machine, quota
):
    time_machine.move_to(clock.now().replace(hour=3, minute=0, second=0), tick=False)
    monkeypatch.setattr(limits, quota, replace(getattr(limits, quota), most=2))
    practice = {"game": "summit", "seed": "a"}
    kept, _ = (caller.call("attempts/", practice).json() for _ in range(2))
    time_machine.shift(3600)
    refused = caller.call("attempts/", practice)
    assert (refused.status_code, refused["Retry-After"]) == (429, str(20 * 3600))
    assert "a day. Try again in 20 h" in refused.json()["error"]["message"]
    assert caller.move(kept["id"], 0, "d").status_code == 200
    assert caller.call(f"challenges/{make_daily().pk}/attempt/").status_code == 201
    time_machine.shift(20 * 3600)
    assert caller.call("attempts/", practice).status_code == 201


def test_an_ipv6_network_counts_as_one_address(db, monkeypatch, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    monkeypatch.setattr(
        limits, "NEW_DEALS_BY_ADDRESS", replace(limits.NEW_DEALS_BY_ADDRESS, most=1)
    )
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    statuses = [Caller(REMOTE_ADDR=a).call("attempts/", NEW_DEAL).status_code for a in addresses]
    assert statuses == [201, 429, 201]


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/attempts/{}/",
        "/api/v1/attempts/{}/replay/",
        "/attempts/{}/review/",
        "/attempts/{}/",
    ],
)
def test_replays_are_limited(user, caller, monkeypatch, time_machine, path):
    time_machine.move_to(clock.now(), tick=False)
    monkeypatch.setattr(limits, "REPLAYS", replace(limits.REPLAYS, most=2))
    path = path.format(finish(start_free(user), 1).pk)
    replies = [caller.get(path) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[2]["Retry-After"]


def test_refused_deals_and_guests_use_none_of_the_neighbours_quota(
    caller, monkeypatch, time_machine
):
    time_machine.move_to(clock.now(), tick=False)
    monkeypatch.setattr(limits, "NEW_DEALS", replace(limits.NEW_DEALS, most=1))
    monkeypatch.setattr(
        limits, "NEW_DEALS_A_DAY_BY_ADDRESS", replace(limits.NEW_DEALS_A_DAY_BY_ADDRESS, most=2)
    )
    assert [caller.call("attempts/", NEW_DEAL).status_code for _ in range(3)] == [201, 429, 429]
    assert [Caller().call("attempts/", NEW_DEAL).status_code for _ in range(3)] == [201, 201, 429]
    assert Caller(make_user("neighbour")).call("attempts/", NEW_DEAL).status_code == 201
