"""Nothing tells a player of a deal that has not opened."""

import re

import pytest

from apps.challenges.models import Challenge
from apps.pages.views import account
from tests.access.asking import handshake, request
from tests.access.routes import PUBLIC_ROUTES, SOCKETS


def routes_that_mention(challenge_id, visitor, ids):
    def mentions(reply):
        return re.search(f"Surprise|{challenge_id}|{challenge_id.hex}", reply.body)

    return [route for route in PUBLIC_ROUTES if mentions(request(visitor, route.format(**ids)))]


@pytest.mark.parametrize("hidden", ["scheduled", "draft"])
def test_an_unopened_deal_cannot_be_told_from_none(site, visitors, ids, hidden):
    unknown = "00000000-0000-4000-8000-000000000000"
    for visitor in visitors[:2]:
        assert routes_that_mention(ids[hidden], visitor, ids) == []
        for route in (route for route in PUBLIC_ROUTES if "{open}" in route):
            replies = [
                request(visitor, route.format(**ids | {"open": id}))
                for id in (ids[hidden], unknown)
            ]
            assert replies[0].status_code == replies[1].status_code != 200, route
            assert len(replies[0].body) == len(replies[1].body), route
        for path in (path for path in SOCKETS if "{open}" in path):
            assert handshake(site, visitor, path.format(**ids | {"open": ids[hidden]})) == 404
        assert visitor.call("attempts/", {"challenge": str(ids[hidden])}).status_code == 404


def test_a_leak_at_the_end_of_a_streamed_reply_is_caught(caller, ids, monkeypatch):
    export_games = account.export_games

    def leaking(user, *, secret):
        yield from export_games(user, secret=secret)
        yield Challenge.objects.get(pk=ids["draft"]).title

    monkeypatch.setattr(account, "export_games", leaking)
    assert routes_that_mention(ids["draft"], caller, ids) == [
        "GET /account/export/games/",
        "GET /account/export/secret/",
    ]
