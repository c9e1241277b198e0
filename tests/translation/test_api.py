"""The API and the sockets translate their messages, and never their codes."""

import json
from uuid import uuid4

import pytest
from websockets.exceptions import InvalidStatus

from apps.core import clock
from apps.games.registry import GAMES
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_daily, make_special, start_free, start_ranked
from tests.translation.reading import unmarked_in_text

# A refusal may quote these from the request.
QUOTED = {'"seq":', '"game":', "GET"}


def test_refusals(guest, caller, user):
    running, ended = start_ranked(user, make_daily()), finish(start_free(user, "sunflower"))
    voided = make_special(voided_at=clock.now(), void_reason="Λάθος")
    calls = {
        "no route": lambda who: who.read("nowhere/"),
        "no attempt": lambda who: who.read(f"attempts/{uuid4()}/"),
        "no player": lambda who: who.read("players/Κανείς/stats/"),
        "method": lambda who: who.read("attempts/"),
        "no game": lambda who: who.call("attempts/", {"game": "Ω"}),
        "not an object": lambda who: who.call("attempts/", [1]),
        "no field": lambda who: who.call(f"attempts/{running.pk}/moves/", {"moves": ["d"]}),
        "notation": lambda who: who.move(running.pk, 0, "?"),
        "illegal": lambda who: who.move(running.pk, 0, "u"),
        "stale": lambda who: who.move(running.pk, 5, "d"),
        "finished": lambda who: who.move(ended.pk, ended.seq, "d"),
        "hint": lambda who: who.call(f"attempts/{running.pk}/hint/"),
        "review": lambda who: who.call(f"attempts/{running.pk}/review/"),
        "line": lambda who: who.read(f"challenges/{running.challenge_id}/replay/"),
        "voided": lambda who: who.call(f"challenges/{voided.pk}/attempt/"),
    }
    missed = {}
    for translated, english in [(caller, Caller(user)), (guest, Caller())]:
        for name, call in calls.items():
            reply = call(translated)
            assert refusal(reply) == refusal(call(english)), name
            message = reply.json()["error"]["message"]
            if "⟦" not in message or set(unmarked_in_text(message)) - QUOTED:
                missed[name] = message
    assert missed == {}


def test_refusals_on_sockets(site, caller, user, pseudo_language, settings):
    caller.cookies[settings.LANGUAGE_COOKIE_NAME] = pseudo_language
    attempt = start_free(user)
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        socket.read()
        for code, batch in {
            "illegal_move": {"seq": 0, "moves": ["u"]},
            "stale": {"seq": 5, "moves": ["d"]},
            "malformed": "[]",
        }.items():
            error = socket.ask(batch)["error"]
            assert (error["code"], unmarked_in_text(error["message"])) == (code, [])
    for path in (f"/ws/attempts/{uuid4()}/", "/ws/nowhere/"):
        with pytest.raises(InvalidStatus) as refused, site.socket(path, caller):
            pass
        error = json.loads(refused.value.response.body)["error"]
        assert (error["code"], unmarked_in_text(error["message"])) == ("not_found", [])


@pytest.mark.parametrize("game", GAMES)
def test_shared_text(caller, user, game, time_machine):
    finish(start_ranked(user, make_daily(game)))
    time_machine.shift(24 * 3600)
    won, lost = finish(start_ranked(user, make_daily(game))), finish(start_free(user, game), 3)
    for attempt, sign in [(won, "🔥"), (lost, "⬜")]:
        text = caller.read(f"attempts/{attempt.pk}/summary/").json()["share"]
        assert sign in text
        assert unmarked_in_text(text) == []
