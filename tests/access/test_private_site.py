"""Getting in to a private site, and what a stranger sees on the way."""

import os
import re
import subprocess
import sys
from html import unescape

import pytest
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from apps.accounts import socket_sessions
from apps.accounts.models import Invitation
from apps.accounts.moderation import set_suspended
from apps.leagues import members
from apps.leagues.models import League
from apps.pages.previews.picture import Picture
from apps.personal_data.deletion import delete_account
from tests.access.routes import OPEN_ROUTES
from tests.support.clients import Caller, refusal
from tests.support.contests import lobby
from tests.support.factories import PASSWORD, make_daily, make_user, start_free

pytestmark = pytest.mark.usefixtures("private", "db")


@pytest.fixture
def stranger():
    return Caller(headers={"Accept": "text/html"})


def sign_in(visitor, name="ada"):
    return visitor.post("/accounts/login/", {"login": name, "password": PASSWORD}, follow=True)


def sign_up(visitor, name="newcomer"):
    return visitor.post("/accounts/quick/", {"username": name}, follow=True)


def invitation():
    return reverse("invitation", args=[Invitation.objects.create().token])


@pytest.mark.parametrize(("sign_up", "is_by_invitation"), [("", "True"), ("open", "False")])
def test_sign_up_is_by_invitation_unless_it_is_opened(sign_up, is_by_invitation):
    variables = os.environ | {"DAILY_SUMMIT_PRIVATE": "on", "DAILY_SUMMIT_SIGNUP": sign_up}
    script = "from config.settings import *; print(PRIVATE, INVITATION_ONLY)"
    said = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert said.split() == ["True", is_by_invitation]


@pytest.mark.parametrize("is_invited", [False, True])
def test_every_link_on_the_way_in_leads_somewhere(stranger, is_invited):
    if is_invited:
        stranger.get(invitation())
    pages = [route[4:] for route in OPEN_ROUTES if route.startswith("GET /") and "{" not in route]
    links = set()
    for path in [*pages, "/accounts/invitation/forged/"]:
        page = stranger.get(path, follow=True)
        if "text/html" in page.get("Content-Type", ""):
            assert "og:" not in page.text, path
            assert "Free deals" not in page.text, path
            links |= set(re.findall(r'(?:href|src)="(/[^"]*)"', page.text))
    assert "/accounts/password/reset/" in links
    # These two are meant to lead through signing in: home, and where to ask for a new email.
    for link in links - {"/", "/accounts/email/"}:
        assert not stranger.get(unescape(link)).get("Location", "").startswith("/accounts/login/")


def test_the_sign_in_page_says_how_to_get_in(stranger):
    page = stranger.get("/", follow=True).text
    assert "This site is private." in page
    assert "for an invitation link" in page
    stranger.get(invitation())
    assert "Create an account" in stranger.get("/", follow=True).text


def test_signing_in_does_not_tell_whose_name_exists(stranger):
    (other := Caller()).get(invitation())
    sign_up(other, "bo")
    make_user("cy")
    errors = [sign_in_error(stranger, name) for name in ("bo", "cy", "nobody")]
    assert errors[0] == errors[1] == errors[2] != []


def sign_in_error(visitor, name):
    reply = visitor.post("/accounts/login/", {"login": name, "password": "a guess"})
    return list(reply.context["form"].non_field_errors())


def test_signing_in_leads_back_to_the_link_once(stranger, user):
    race = f"/races/{lobby(user).pk}/?from=chat"
    page = stranger.get(race, follow=True)
    assert page.context["redirect_field_value"] == race
    assert sign_in(stranger).redirect_chain[-1] == (race, 302)
    assert stranger.get("/").status_code == 200


def test_a_races_link_admits_nobody_but_is_where_an_invitation_then_leads(stranger, user):
    race = f"/races/{lobby(user).pk}/"
    stranger.get(race)
    stranger.post(race, {"username": "newcomer"})
    assert "By invitation only" in sign_up(stranger).text
    stranger.get("/favicon.ico", headers={"Accept": "image/*"})
    stranger.get(invitation().removesuffix("/"), follow=True)
    assert sign_up(stranger).redirect_chain[-1] == (race, 302)


@pytest.mark.parametrize("wanted", ["//example.org/", "https://example.org/", "/\\example.org"])
def test_the_way_back_stays_on_the_site(stranger, user, wanted):
    stranger.cookies["sessionid-next"] = wanted
    assert sign_in(stranger).redirect_chain == [("/", 302)]


def test_a_leagues_link_shows_the_league_only_to_someone_whom_it_admits(stranger, user):
    league = members.create_league(user, "Ridge")
    link = f"/leagues/join/{league.invite_token}/"
    for path in (link, "/leagues/join/forged/"):
        assert stranger.get(path).url == f"/accounts/login/?next={path}"
    League.objects.update(admits_newcomers=True)
    assert "Ridge" in stranger.get(link).text
    joined = stranger.post(link, {"username": "newcomer"}, follow=True)
    assert joined.redirect_chain == [(f"/leagues/{league.pk}/", 302)]


def test_a_guest_from_before_gets_their_game_back_by_signing_in(settings, stranger, user):
    settings.PRIVATE = False
    game = stranger.call("attempts/", {"game": "summit"}).json()["id"]
    stranger.move(game, 0, "d")
    settings.PRIVATE = True
    assert refusal(stranger.move(game, 1, "d")) == (403, "forbidden")
    stranger.get(f"/attempts/{game}/")
    assert sign_in(stranger).redirect_chain[-1][0] == f"/attempts/{game}/"
    assert stranger.move(game, 1, "d").json()["seq"] == 2


def test_an_open_table_hears_that_its_player_is_signed_out(stranger):
    reply = stranger.get("/api/v1/challenges/today/", headers={"X-Player": "user:ada"})
    assert refusal(reply) == (409, "other_player")


def test_no_shared_cache_may_keep_a_picture_or_a_static_file(stranger, caller):
    picture = Picture("", "One", "Two", "Three").path
    assert stranger.get(picture).status_code == 302
    for reply in (caller.get(picture), stranger.get("/static/art/favicon.svg")):
        assert reply.status_code == 200
        assert re.findall("private|public", reply["Cache-Control"]) == ["private"]
        reply.getvalue()


ENDINGS = {
    "sign-out": lambda caller: caller.post("/accounts/logout/"),
    "suspension": lambda caller: set_suspended(caller.user, suspended=True),
    "deletion": lambda caller: delete_account(caller.user),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_socket_closes_with_its_session(site, caller, monkeypatch, ending):
    # Or they would close anyway, only later.
    monkeypatch.setattr(socket_sessions, "RECHECK_SECONDS", 3_600)
    board = f"/ws/challenges/{make_daily().pk}/leaderboard/"
    with (
        site.socket(board, caller) as watching,
        site.socket(f"/ws/attempts/{start_free(caller.user).pk}/", caller) as moving,
        site.socket(f"/ws/races/{lobby(caller.user).pk}/", caller) as racing,
        site.socket(board, Caller(make_user("bo"))) as another,
    ):
        for socket in (watching, moving, racing, another):
            socket.read()
        ENDINGS[ending](caller)
        for socket in (watching, moving, racing):
            with pytest.raises(ConnectionClosed) as closed:
                socket.read_until(lambda message: False)
            assert closed.value.rcvd.code == 1008
        assert "place" in another.ask({"score": 1, "moves": 1})
