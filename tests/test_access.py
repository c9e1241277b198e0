"""Who may use each route and socket. A route that is missing from these tables fails the suite."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve
from websockets.exceptions import InvalidStatus

from apps.accounts.models import Invitation
from apps.accounts.players import Player
from apps.challenges.models import Challenge
from apps.core import clock
from apps.leagues import members
from apps.pages.views import account
from apps.play import starts
from apps.scouting.models import EvidenceTotal
from apps.standings.targets import code_of
from config.urls import socket_patterns
from tests.seasons.steps import make_season
from tests.support.clients import Caller
from tests.support.coaching import give_coach, give_evidence
from tests.support.contests import attempt_in, ended_season, finished_race, lobby, running_race
from tests.support.factories import (
    finish,
    make_daily,
    make_organiser,
    make_special,
    make_user,
    start_free,
    start_ranked,
)
from tests.support.pool import fill_pool

IN = "sign in"


def everyone(answer):
    return [answer] * 5


def owner(answer):
    return [404, answer, 404, 404, 404]


def signed_in(answer):
    return [IN, *[answer] * 4]


def member(answer):
    return [IN, answer, 404, 404, 404]


def host(answer):
    return [403, answer, 403, 403, 403]


ORGANISERS = [IN, IN, IN, 200, 200]
SUPERUSERS = [IN, IN, IN, 403, 200]

# The answers to: guest, player, other player, organiser, superuser.
# The player owns the attempts and the league. `{held}` has ended, but its challenge is open.
# They also host the races, in which the other player has no place. `{kept}` is the league's.
ROUTES = {
    "GET /api/v1/challenges/announced/": everyone(200),
    "GET /api/v1/challenges/today/": everyone(200),
    "GET /api/v1/challenges/{open}/": everyone(200),
    "POST /api/v1/challenges/{open}/attempt/": [403, 200, 201, 201, 201],
    "GET /api/v1/challenges/{open}/leaderboard/": everyone(200),
    "GET /api/v1/challenges/{open}/replay/": everyone(403),
    "GET /api/v1/challenges/{sealed}/replay/": everyone(200),
    "GET /api/v1/leagues/{league}/challenges/{open}/leaderboard/": owner(200),
    "POST /api/v1/attempts/": everyone(201),
    "GET /api/v1/attempts/{running}/": owner(200),
    "GET /api/v1/attempts/{held}/": owner(200),
    "GET /api/v1/attempts/{practice}/": owner(200),
    "GET /api/v1/attempts/{public}/": everyone(200),
    "POST /api/v1/attempts/{running}/moves/": owner(200),
    "POST /api/v1/attempts/{public}/moves/": owner(409),
    "POST /api/v1/attempts/{running}/resign/": owner(200),
    "GET /api/v1/attempts/{held}/replay/": owner(200),
    "GET /api/v1/attempts/{public}/replay/": everyone(200),
    "POST /api/v1/attempts/{running}/review/": owner(403),
    "POST /api/v1/attempts/{held}/review/": owner(200),
    "POST /api/v1/attempts/{public}/review/": everyone(200),
    "POST /api/v1/attempts/{running}/hint/": owner(403),
    "POST /api/v1/attempts/{practice}/hint/": owner(200),
    "POST /api/v1/attempts/{public}/puzzle/": owner(200),
    "POST /api/v1/attempts/{running}/puzzle/": everyone(404),
    "GET /api/v1/attempts/{public}/summary/": owner(200),
    "GET /api/v1/leagues/{league}/seasons/": owner(200),
    "GET /api/v1/leagues/{league}/seasons/{season}/": owner(200),
    "GET /api/v1/races/": everyone(200),
    "POST /api/v1/races/": [403, *[201] * 4],
    "GET /api/v1/races/{lobby}/": everyone(200),
    "GET /api/v1/races/{racing}/": everyone(200),
    "GET /api/v1/races/{raced}/rounds/": everyone(200),
    "POST /api/v1/races/{lobby}/join/": [403, *[200] * 4],
    "POST /api/v1/races/{raced}/join/": [403, 200, 409, 409, 409],
    "POST /api/v1/races/{lobby}/leave/": [403, *[200] * 4],
    "POST /api/v1/races/{lobby}/start/": host(200),
    "POST /api/v1/races/{lobby}/settings/": host(200),
    "POST /api/v1/races/{lobby}/remove/": host(200),
    "POST /api/v1/races/{lobby}/host/": host(200),
    "POST /api/v1/races/{raced}/rematch/": host(201),
    "GET /api/v1/races/{kept}/": owner(200),
    "GET /api/v1/races/{kept}/rounds/": owner(200),
    "POST /api/v1/races/{kept}/join/": owner(200),
    "POST /api/v1/races/{kept}/leave/": owner(200),
    "POST /api/v1/races/{kept}/start/": owner(200),
    "POST /api/v1/races/{kept}/settings/": owner(409),
    "POST /api/v1/races/{kept}/remove/": owner(409),
    "POST /api/v1/races/{kept}/host/": owner(200),
    "POST /api/v1/races/{kept}/rematch/": owner(201),
    "GET /api/v1/attempts/{in_round}/": owner(200),
    "GET /api/v1/attempts/{in_round}/replay/": owner(200),
    "POST /api/v1/attempts/{in_round}/moves/": owner(200),
    "POST /api/v1/attempts/{in_round}/hint/": owner(403),
    "POST /api/v1/attempts/{in_round}/review/": owner(403),
    "GET /api/v1/attempts/{after_round}/replay/": everyone(200),
    "POST /api/v1/attempts/{after_round}/review/": everyone(200),
    "GET /api/v1/attempts/{in_kept}/": owner(200),
    "GET /api/v1/attempts/{in_kept}/replay/": owner(200),
    "POST /api/v1/attempts/{in_kept}/review/": owner(200),
    "GET /api/v1/players/ada/stats/": everyone(200),
    "GET /api/v1/nothing/": everyone(404),
    "GET /api/schema/": everyone(200),
    "GET /api/docs/": everyone(200),
    "GET /healthz": everyone(200),
    "GET /manifest.webmanifest": everyone(200),
    "GET /worker.js": everyone(200),
    "GET /version": everyone(204),
    "GET /previews/forged.jpg": everyone(404),
    "GET /": everyone(200),
    "GET /play/summit/": everyone(200),
    "GET /daily/summit/": everyone(200),
    "GET /summit/1": everyone(302),
    "GET /deal/{code}": everyone(200),
    "POST /deal/{code}": everyone(302),
    "GET /challenges/{open}/": everyone(200),
    "GET /challenges/{open}/play/": everyone(200),
    "GET /challenges/{open}/line/": everyone(403),
    "GET /challenges/{sealed}/line/": everyone(200),
    "POST /challenges/{open}/practice/": everyone(403),
    "POST /challenges/{sealed}/practice/": everyone(302),
    "GET /practice/": everyone(200),
    "GET /attempts/{running}/": owner(200),
    "GET /attempts/{held}/review/": owner(200),
    "GET /attempts/{public}/review/": everyone(200),
    "GET /puzzles/": signed_in(200),
    "GET /boards/": everyone(200),
    "GET /boards/summit/best/": everyone(200),
    "GET /archive/": everyone(200),
    "GET /fairness/": everyone(200),
    "GET /how-to-play/": everyone(302),
    "GET /how-to-play/summit/": everyone(200),
    "GET /learn/summit/": everyone(200),
    "GET /players/ada/": everyone(200),
    "GET /leagues/": everyone(200),
    "GET /leagues/{league}/": member(200),
    "GET /leagues/{league}/days/": member(200),
    "GET /leagues/{league}/head-to-head/": member(200),
    "GET /leagues/{league}/seasons/": member(200),
    "GET /leagues/{league}/seasons/new/": member(200),
    "GET /leagues/{league}/seasons/{season}/": member(200),
    "GET /leagues/{league}/seasons/{coming_season}/edit/": member(200),
    "POST /leagues/{league}/seasons/{coming_season}/call-off/": member(302),
    "GET /races/": everyone(200),
    "GET /races/new/": everyone(200),
    "GET /races/{lobby}/": everyone(200),
    "GET /races/{racing}/": everyone(200),
    "GET /races/{racing}/screen/": everyone(200),
    "POST /races/{lobby}/": signed_in(302),
    "GET /races/{kept}/": owner(200),
    "GET /races/{kept}/screen/": owner(200),
    "GET /attempts/{in_kept}/review/": owner(200),
    "POST /leagues/join/{league_token}/": signed_in(302),
    "POST /leagues/{league}/leave/": member(302),
    "POST /leagues/{league}/remove/friend/": member(302),
    "POST /leagues/{league}/renew/": member(302),
    "POST /leagues/{league}/revoke/": member(302),
    "GET /account/": signed_in(200),
    "GET /account/export/everything/": signed_in(200),
    "GET /account/export/games/": signed_in(200),
    "GET /account/export/secret/": signed_in(200),
    "GET /account/delete/": signed_in(200),
    "GET /accounts/invitation/{invitation}/": everyone(302),
    "GET /accounts/signup/": [200, *[302] * 4],
    "GET /accounts/quick/": [200, *[302] * 4],
    "GET /accounts/login/": [200, *[302] * 4],
    "GET /accounts/email/": signed_in(200),
    "GET /accounts/password/change/": signed_in(200),
    "GET /admin/": ORGANISERS,
    "GET /admin/challenges/challenge/": ORGANISERS,
    "GET /admin/challenges/challenge/add/": ORGANISERS,
    "GET /admin/challenges/challenge/schedule/": ORGANISERS,
    "GET /admin/challenges/challenge/{scheduled}/change/": ORGANISERS,
    "GET /admin/challenges/challenge/{scheduled}/delete/": ORGANISERS,
    "GET /admin/challenges/challenge/{scheduled}/preview/": ORGANISERS,
    "POST /admin/challenges/challenge/{scheduled}/preview/": ORGANISERS,
    "GET /admin/play/attempt/": ORGANISERS,
    "GET /admin/play/attempt/{running}/change/": [IN, IN, IN, 302, 302],
    "GET /admin/play/attempt/{running}/review/": ORGANISERS,
    "GET /admin/play/attempt/{running}/delete/": [IN, IN, IN, 403, 403],
    "GET /admin/races/race/": ORGANISERS,
    "GET /admin/races/race/{racing}/change/": ORGANISERS,
    "GET /admin/races/race/{racing}/delete/": [IN, IN, IN, 403, 403],
    "GET /admin/scouting/evidencetotal/": ORGANISERS,
    "GET /admin/scouting/evidencetotal/{evidence}/change/": [IN, IN, IN, 302, 302],
    "GET /admin/scouting/evidencetotal/{evidence}/games/": ORGANISERS,
    "POST /admin/scouting/evidencetotal/{evidence}/games/": [IN, IN, IN, 403, 403],
    "GET /admin/scouting/evidencetotal/{evidence}/delete/": [IN, IN, IN, 403, 403],
    "GET /admin/accounts/user/": SUPERUSERS,
    "GET /admin/accounts/user/add/": SUPERUSERS,
    "GET /admin/accounts/user/{player}/change/": SUPERUSERS,
    "GET /admin/accounts/user/{player}/password/": SUPERUSERS,
    "GET /admin/accounts/user/{player}/delete/": SUPERUSERS,
    "GET /admin/accounts/invitation/": SUPERUSERS,
    "GET /admin/leagues/league/": SUPERUSERS,
    "GET /admin/auth/group/": SUPERUSERS,
    "GET /admin/staff/staffaction/": SUPERUSERS,
}
PUBLIC_ROUTES = [route for route in ROUTES if "/admin/" not in route]

SOCKETS = {
    "/ws/attempts/{running}/": owner(101),
    "/ws/attempts/{public}/": owner(101),
    "/ws/challenges/{open}/leaderboard/": everyone(101),
    "/ws/leagues/{league}/challenges/{open}/leaderboard/": owner(101),
    "/ws/races/{racing}/": everyone(101),
    "/ws/races/{kept}/": owner(101),
    "/ws/attempts/{in_round}/": owner(101),
    "/ws/nothing/": everyone(404),
}


@pytest.fixture
def people(user):
    root = make_user("root", is_staff=True, is_superuser=True)
    return [None, user, make_user("other"), make_organiser(), root]


@pytest.fixture
def ids(user):
    with clock.pretend(clock.now() - timedelta(days=2)):
        sealed = make_special(best_line="4 d")
        public = finish(start_ranked(user, sealed), 1)
    give_evidence(give_coach(public, {0: 50}), 9)
    daily, league = make_daily(), members.create_league(user, "Ridge")
    members.join(friend := make_user("friend"), league.invite_token)
    raced, kept = finished_race(user, friend), finished_race(user, friend, league=league)
    racing = running_race(user, friend, allows_watching=True)
    fill_pool(count=1)
    tomorrow = clock.now() + timedelta(days=1)
    things = {
        "player": user,
        "open": daily,
        "sealed": sealed,
        "scheduled": make_special(title="Surprise", opens_at=tomorrow),
        "draft": make_special(title="Surprise", published=False),
        "running": start_ranked(user, daily),
        "held": finish(start_ranked(user, make_special()), 1),
        "public": public,
        "practice": starts.practise_seed(Player(user.pk), "summit", "a"),
        "league": league,
        "season": ended_season(league, user),
        "coming_season": make_season(league, after=2),
        "lobby": lobby(user, friend),
        "racing": racing,
        "raced": raced,
        "kept": kept,
        "in_round": attempt_in(racing, user),
        "after_round": attempt_in(raced, user),
        "in_kept": attempt_in(kept, user),
        "evidence": EvidenceTotal.objects.get(),
    }
    tokens = {"league_token": league.invite_token, "invitation": Invitation.objects.create().token}
    tokens["code"] = code_of(finish(start_free(friend), 1))
    return {name: thing.pk for name, thing in things.items()} | tokens


def request(person, route):
    """The reply, with all of its `body`. Rolled back, so that every request meets the same site."""
    method, path = route.split()
    with transaction.atomic():
        client = Caller(person)
        if method == "GET":
            reply = client.get(path)
        elif path.startswith("/api/"):
            body = {"game": "summit", "seq": 0, "moves": ["d"], "seed": "", "at": 0, "move": "d"}
            reply = client.post(path, body | {"player": "friend"}, "application/json")
        else:
            reply = client.post(path, {"do": "reveal"})
        # A streamed reply does its work only when it is read.
        reply.body = reply.getvalue().decode()
        transaction.set_rollback(True)
    return reply


def answer(person, route):
    reply = request(person, route)
    return IN if "/login/" in reply.get("Location", "") else reply.status_code


def handshake(site, person, path):
    try:
        with site.socket(path, Caller(person)) as socket:
            socket.read()
    except InvalidStatus as refused:
        return refused.response.status_code
    return 101


def test_routes(people, ids):
    answers = {
        route: [answer(person, route.format(**ids)) for person in people] for route in ROUTES
    }
    assert {route: given for route, given in answers.items() if given != ROUTES[route]} == {}


def test_sockets(site, people, ids):
    answers = {path: [handshake(site, p, path.format(**ids)) for p in people] for path in SOCKETS}
    assert answers == SOCKETS


def all_routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        if isinstance(entry, URLResolver):
            yield from all_routes(entry.url_patterns, route)
        else:
            yield route, entry.callback


def test_the_tables_leave_out_none_of_our_routes(ids):
    tabled = {resolve(route.split()[1].format(**ids)).route for route in ROUTES}
    every = all_routes(get_resolver(settings.ROOT_URLCONF).url_patterns)
    assert {route for route, view in every if view.__module__.startswith("apps.")} <= tabled
    for pattern in socket_patterns:
        assert any(pattern.resolve(path.format(**ids)[1:]) for path in SOCKETS)


def test_nothing_of_the_admin_opens_to_a_player(caller, ids):
    for route, _ in all_routes(get_resolver(settings.ROOT_URLCONF).url_patterns):
        if route.startswith("admin/") and "(" not in route and route != "admin/login/":
            path = "/" + re.sub("<.*?>", str(ids["open"]), route)
            assert caller.get(path, follow=True).status_code == 403, path


def routes_that_mention(challenge_id, person, ids):
    def mentions(reply):
        return re.search(f"Surprise|{challenge_id}|{challenge_id.hex}", reply.body)

    return [route for route in PUBLIC_ROUTES if mentions(request(person, route.format(**ids)))]


@pytest.mark.parametrize("hidden", ["scheduled", "draft"])
def test_an_unopened_deal_cannot_be_told_from_none(site, people, ids, hidden):
    unknown = "00000000-0000-4000-8000-000000000000"
    for person in people[:2]:
        assert routes_that_mention(ids[hidden], person, ids) == []
        for route in (route for route in PUBLIC_ROUTES if "{open}" in route):
            replies = [
                request(person, route.format(**ids | {"open": id})) for id in (ids[hidden], unknown)
            ]
            assert replies[0].status_code == replies[1].status_code != 200, route
            assert len(replies[0].body) == len(replies[1].body), route
        for path in (path for path in SOCKETS if "{open}" in path):
            assert handshake(site, person, path.format(**ids | {"open": ids[hidden]})) == 404
        assert Caller(person).call("attempts/", {"challenge": str(ids[hidden])}).status_code == 404


def test_a_leak_at_the_end_of_a_streamed_reply_is_caught(user, ids, monkeypatch):
    export_games = account.export_games

    def leaking(user, *, secret):
        yield from export_games(user, secret=secret)
        yield Challenge.objects.get(pk=ids["draft"]).title

    monkeypatch.setattr(account, "export_games", leaking)
    assert routes_that_mention(ids["draft"], user, ids) == [
        "GET /account/export/games/",
        "GET /account/export/secret/",
    ]
