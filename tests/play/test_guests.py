from datetime import timedelta
from uuid import UUID

import pytest

from apps.accounts.players import Player
from apps.core import clock
from apps.operations import backlog
from apps.play.models import Attempt
from apps.standings.statistics import best_of
from tests.support.factories import PASSWORD, finish, make_daily, play, start_free, start_ranked


@pytest.fixture
def visitor(guest):
    """The `Player` behind the guest's cookie."""
    guest.call("attempts/", {"game": "summit"})
    return Player(guest_id=UUID(guest.session["guest"]))


def sign_in(client):
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})


def test_a_guests_best_score_outlives_the_browser_window(guest, visitor):
    finish(start_free(visitor))
    finish(start_free(visitor), 3)
    assert best_of(visitor, "summit").score == 1065
    assert guest.cookies["sessionid"]["max-age"] == 90 * 24 * 3600


@pytest.mark.parametrize("how", ["sign up", "sign in"])
def test_games_move_to_the_account_as_history_and_best_score_only(request, guest, visitor, how):
    won = finish(start_free(visitor))
    under_way = play(start_free(visitor), ["4"])
    if how == "sign in":
        request.getfixturevalue("user")
        sign_in(guest)
    else:
        form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
        guest.post("/accounts/signup/", form)
    assert guest.move(under_way.pk, 1, "d").status_code == 200
    guest.call(f"attempts/{under_way.pk}/resign/")

    stats = guest.read("players/ada/stats/").json()["summit"]
    assert (stats["best_score"], stats["played"], stats["current_run"]) == (1065, 0, 0)
    assert set(Attempt.objects.played().filter(user__username="ada")) == {won, under_way}


@pytest.mark.parametrize("is_ranked", [True, False])
def test_an_accounts_first_game_can_beat_its_best_as_a_guest(user, guest, visitor, is_ranked):
    finish(start_free(visitor), 3)
    sign_in(guest)
    better = finish(start_ranked(user, make_daily()) if is_ranked else start_free(user))
    assert guest.read(f"attempts/{better.pk}/summary/").json()["new_best"]


def test_a_deal_first_moved_in_after_signing_in_counts_in_full(user, guest, visitor):
    untouched = start_free(visitor)
    sign_in(guest)
    finish(Attempt.objects.get(pk=untouched.pk))
    assert guest.read("players/ada/stats/").json()["summit"]["won"] == 1


@pytest.mark.parametrize(
    ("own_moves", "guest_moves", "guests_goes_on", "told"),
    [
        ("", "4d", True, []),
        ("4", "", False, []),
        ("4", "4d", True, ["has been resigned"]),
        ("4", "4", False, ["does not count as a loss"]),
    ],
)
def test_of_two_games_under_way_the_longer_goes_on(
    user, guest, visitor, own_moves, guest_moves, guests_goes_on, told
):
    own, guests = play(start_free(user), own_moves), play(start_free(visitor), guest_moves)
    sign_in(guest)
    assert Attempt.objects.running().get() == (guests if guests_goes_on else own)
    assert Attempt.objects.get(pk=guests.pk).user == user
    page = guest.get("/play/summit/").text
    endings = ("has been resigned", "does not count as a loss")
    assert [words for words in endings if words in page] == told


def test_the_next_person_at_the_browser_sees_none_of_them(user, guest, visitor):
    finish(start_free(visitor))
    running = start_free(visitor)
    sign_in(guest)
    guest.post("/accounts/logout/")
    assert guest.read(f"attempts/{running.pk}/").status_code == 404
    fresh = guest.call("attempts/", {"game": "summit"}).json()["id"]
    guest.call(f"attempts/{fresh}/resign/")
    assert guest.read(f"attempts/{fresh}/summary/").json()["best_score"] is None


def test_a_guests_socket_stops_once_the_game_is_adopted(site, user, guest, visitor):
    attempt = start_free(visitor)
    with site.socket(f"/ws/attempts/{attempt.pk}/", guest) as socket:
        socket.read()
        sign_in(guest)
        assert socket.ask({"seq": 0, "moves": ["d"]})["error"]["code"] == "not_found"


def test_guests_are_forgotten_ninety_days_after_their_last_move(user, visitor, time_machine):
    kept = finish(start_free(user), 1)
    time_machine.move_to(clock.now() + timedelta(days=60))
    finish(start_free(visitor), 1)
    time_machine.shift(timedelta(days=89))
    backlog.work()
    assert Attempt.objects.of(visitor).count() == 2
    time_machine.shift(timedelta(days=2))
    backlog.work()
    assert Attempt.objects.get() == kept
