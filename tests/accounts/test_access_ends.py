"""Access ends when its reason does."""

import pytest
from websockets.exceptions import ConnectionClosed

from apps.accounts.moderation import set_suspended
from apps.leagues import members
from tests.support.clients import Caller
from tests.support.factories import make_daily, make_organiser, make_user, start_free


def change_password(caller):
    caller.user.set_password("another one entirely")
    caller.user.save()


def suspend_and_reinstate(caller):
    set_suspended(caller.user, suspended=True)
    set_suspended(caller.user, suspended=False)


ENDINGS = {
    "sign-out": lambda caller: caller.post("/accounts/logout/"),
    "new password": change_password,
    "lifted suspension": suspend_and_reinstate,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_socket_stops_with_its_session(site, caller, ending):
    league, attempt = members.create_league(caller.user, "Office"), start_free(caller.user)
    board = f"/ws/leagues/{league.pk}/challenges/{make_daily().pk}/leaderboard/"
    with (
        site.socket(board, caller) as watching,
        site.socket(f"/ws/attempts/{attempt.pk}/", caller) as moving,
    ):
        watching.read(), moving.read()
        ENDINGS[ending](caller)
        with pytest.raises(ConnectionClosed) as closed:
            watching.read_until(lambda message: False)
        assert closed.value.rcvd.code == 1008
        for _ in range(2):
            assert moving.ask({"seq": 0, "moves": ["d"]})["error"]["code"] == "forbidden"


def test_signing_out_on_one_device_leaves_anothers_sockets_open(site, caller):
    league, attempt = members.create_league(caller.user, "Office"), start_free(caller.user)
    board = f"/ws/leagues/{league.pk}/challenges/{make_daily().pk}/leaderboard/"
    with (
        site.socket(board, caller) as watching,
        site.socket(f"/ws/attempts/{attempt.pk}/", caller) as moving,
    ):
        version, _ = watching.read()["version"], moving.read()
        Caller(caller.user).post("/accounts/logout/")
        assert moving.ask({"seq": 0, "moves": ["d"]})["seq"] == 1
        members.join(make_user("bo"), league.invite_token)
        assert watching.read()["version"] > version


def test_lifting_a_suspension_revives_no_sign_in_and_ends_none_that_came_after(caller):
    suspend_and_reinstate(caller)
    assert caller.get("/account/").status_code == 302
    caller.user.refresh_from_db()
    again = Caller(caller.user)
    set_suspended(caller.user, suspended=False)
    assert again.get("/account/").status_code == 200


def test_someone_taken_out_of_the_organisers_is_no_longer_staff(db):
    root, organiser = make_user("root", is_staff=True, is_superuser=True), make_organiser()
    assert 'href="/admin/"' in Caller(organiser).get("/").text
    rows = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    form = {"username": "organiser", "is_staff": "on", **rows}
    assert (
        Caller(root).post(f"/admin/accounts/user/{organiser.pk}/change/", form).status_code == 302
    )
    assert Caller(organiser).get("/admin/").status_code == 302
    assert 'href="/admin/"' not in Caller(organiser).get("/").text
