"""What a token opens, and when it stops. tests/access has every route and socket."""

import json
from datetime import timedelta
from importlib import import_module
from io import StringIO
from unittest.mock import patch

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed, InvalidStatus

from apps.accounts import tokens
from apps.accounts.models import Token, User
from apps.accounts.moderation import set_suspended
from apps.core import clock
from apps.leagues import members
from apps.operations import demo
from apps.personal_data.deletion import delete_account
from apps.play.models import Attempt
from apps.races import hosting
from apps.reviews.models import Reading
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_daily, make_user, start_free
from tests.support.tokens import Program, bearing, token_for


def reset_password(user):
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    form = (owner := Caller()).get(f"/accounts/password/reset/key/{key}/").url
    owner.post(form, dict.fromkeys(("password1", "password2"), "scree and snow"))


def reset_by_command(user):
    with patch("getpass.getpass", return_value="scree and snow"):
        call_command("changepassword", user.username, stdout=StringIO())


FORBIDDEN = 403, "forbidden"
ENDINGS = {
    "reset": reset_password,
    "reset by command": reset_by_command,
    "revoked": lambda user: tokens.revoke(user.pk, Token.objects.get().pk),
    "suspended": lambda user: set_suspended(user, suspended=True),
    "deleted": delete_account,
}


def test_a_play_token_plays_with_no_cookie_and_no_csrf_header(user):
    program = Program(user, "play")
    attempt = program.call(f"challenges/{make_daily().pk}/attempt/").json()
    assert program.move(attempt["id"], 0, "d").json()["seq"] == 1
    assert Attempt.objects.get().user == user
    assert not program.cookies


def test_a_read_token_cannot_move_but_may_ask_for_a_review(user):
    program, attempt = Program(user), start_free(user)
    assert refusal(program.move(attempt.pk, 0, "d")) == FORBIDDEN
    assert program.read(f"attempts/{attempt.pk}/").json()["seq"] == 0
    assert program.call(f"attempts/{finish(attempt, 3).pk}/review/").status_code == 200
    assert not Reading.objects.exists()


@pytest.mark.parametrize(
    "pasted",
    [
        "bearer {}",
        "BEARER  {} ",
        'Bearer "{}"',
        "Bearer <{}>",
        "Bearer Bearer {}",
        "{}",
        "Token {}",
    ],
)
def test_a_token_works_as_people_paste_it(user, pasted):
    program = Caller(headers={"Authorization": pasted.format(token_for(user))})
    assert program.read(f"attempts/{start_free(user).pk}/").status_code == 200


@pytest.mark.parametrize("sent", ["Bearer", "Bearer nonsense"])
def test_a_program_with_no_real_token_is_not_taken_for_a_guest(db, sent):
    response = Caller(headers={"Authorization": sent}).read("challenges/announced/")
    assert refusal(response) == FORBIDDEN


@pytest.mark.parametrize("sent", ["Bearer {}0", "Bearer {:.20}", "{}x"])
def test_a_bad_token_is_refused_and_no_cookie_stands_in_for_it(user, sent):
    headers = {"Authorization": sent.format(token_for(user))}
    for caller in Caller(headers=headers), Caller(user, headers=headers):
        assert refusal(response := caller.read("challenges/announced/")) == FORBIDDEN
        assert "token is not valid" in response.json()["error"]["message"]


@pytest.mark.parametrize("added", ["Basic b2ZmaWNlOmdhdGU=", "Bearer eyJhbGc.eyJzdWI.c2ln"])
def test_what_a_proxy_adds_leaves_the_cookie_working(site, user, added):
    caller = Caller(user, headers={"Authorization": added})
    attempt = caller.call("attempts/", {"game": "summit"}).json()
    with site.socket(f"/ws/attempts/{attempt['id']}/", caller) as socket:
        assert socket.read()["id"] == attempt["id"]


@pytest.mark.parametrize("jwt", ["eyJhbGc.eyJzdWI.c2ln", "eyJhbGc.eyJzdWI.dst_c2ln"])
def test_a_proxys_jwt_leaves_a_program_without_cookies_a_guest(db, jwt):
    program = Caller(headers={"Authorization": f"Bearer {jwt}"})
    assert program.read("challenges/announced/").status_code == 200


def test_a_reset_in_the_admin_revokes_tokens(user):
    program, root = Program(user), Caller(make_user("root", is_staff=True, is_superuser=True))
    path, form = f"/admin/accounts/user/{user.pk}/password/", {"password1": "scree and snow"}
    root.post(path, form | {"password2": "mistyped"})
    assert program.read("me/").status_code == 200
    root.post(path, form | {"password2": "scree and snow"})
    assert refusal(program.read("me/")) == FORBIDDEN


def test_a_read_token_is_not_raised_by_a_cookie(user):
    caller = Caller(user, headers=bearing(token_for(user)))
    assert refusal(caller.call("attempts/", {"game": "summit"})) == FORBIDDEN


@pytest.mark.parametrize("path", ["/account/", "/account/tokens/", "/account/export/everything/"])
def test_a_token_opens_no_page(user, path):
    assert Program(user, "play").get(path).url.startswith("/accounts/login/")


def test_use_is_written_down_once_an_hour(user, time_machine):
    program = Program(user)

    def writes():
        with CaptureQueriesContext(connection) as queries:
            program.read("challenges/announced/")
        return sum(query["sql"].startswith("UPDATE") for query in queries)

    assert [writes(), writes()] == [1, 0]
    time_machine.shift(timedelta(hours=1))
    assert [writes(), writes()] == [1, 0]
    assert clock.now() - Token.objects.get().last_used_at < timedelta(minutes=1)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_token_stops_on_requests_and_on_open_sockets(site, user, ending):
    program, daily = Program(user, "play"), make_daily()
    board = f"challenges/{daily.pk}/leaderboard/"
    with (
        site.socket(f"/ws/attempts/{start_free(user).pk}/", program) as moves,
        site.socket(f"/ws/{board}", program) as viewer,
    ):
        moves.read(), viewer.read()
        assert moves.ask({"seq": 0, "moves": ["d"]})["seq"] == 1
        ENDINGS[ending](user)
        for socket in moves, viewer:
            with pytest.raises(ConnectionClosed) as closed:
                socket.read(10)
            assert closed.value.rcvd.code == 1008
    assert refusal(program.read(board)) == FORBIDDEN
    with pytest.raises(InvalidStatus, match="403"), site.socket(f"/ws/{board}", program):
        pass
    assert not Token.objects.exists()


def test_revoking_one_token_leaves_the_sockets_of_another(site, user):
    program = Program(user, "play")
    with site.socket(f"/ws/attempts/{start_free(user).pk}/", program) as moves:
        moves.read()
        token_for(user)
        tokens.revoke(user.pk, Token.objects.first().pk)
        assert moves.ask({"seq": 0, "moves": ["d"]})["seq"] == 1


def test_a_read_token_opens_no_move_socket(site, user):
    path = f"/ws/attempts/{start_free(user).pk}/"
    with pytest.raises(InvalidStatus) as refused, site.socket(path, Program(user)):
        pass
    assert "can only read" in json.loads(refused.value.response.body)["error"]["message"]


@pytest.mark.parametrize(("scope", "is_noted"), [("read", False), ("play", True)])
def test_only_a_token_that_plays_keeps_a_host_present(site, user, scope, is_noted):
    with clock.pretend(clock.now() - timedelta(minutes=2)):
        race = hosting.create_race(user, "summit", league=members.create_league(user, "Ridge").pk)
    program, seen_at = Program(user, scope), race.host_seen_at
    with site.socket(f"/ws/races/{race.pk}/", program) as socket:
        assert socket.read()["host"] == "ada"
    for route in f"races/{race.pk}/", f"races/{race.pk}/rounds/":
        assert program.read(route).status_code == 200
    race.refresh_from_db()
    assert (race.host_seen_at > seen_at) == is_noted


def test_the_mark_of_a_bot_is_for_good_and_grants_nothing(db, settings):
    settings.RANKED_NEEDS_EMAIL = True
    user = User.objects.create_user("ada")
    token_for(user)
    assert not User.objects.get().is_bot
    program = Program(user, "play")
    assert refusal(program.call(f"challenges/{make_daily().pk}/attempt/")) == FORBIDDEN
    tokens.revoke(user.pk)
    assert (User.objects.get().is_bot, User.objects.get().is_name_only) == (True, True)


def test_a_slow_change_of_password_does_not_take_the_mark_back(user):
    read_earlier = User.objects.get()
    token_for(user, "play")
    read_earlier.set_password("scree and snow")
    read_earlier.save()
    assert User.objects.get(is_bot=True).check_password("scree and snow")


def test_the_demos_bots_still_need_no_email(db, settings):
    settings.RANKED_NEEDS_EMAIL = True
    token_for(User.objects.create_user("host", is_staff=True), "play")
    demo.enlist_bots()
    bot = Caller(User.objects.get(username="bot-yak"))
    assert bot.call(f"challenges/{make_daily().pk}/attempt/").status_code == 201


def test_the_bots_of_an_earlier_release_become_the_demos(user):
    bot = User.objects.create_user("bot-yak", is_bot=True)
    import_module("apps.accounts.migrations.0005_tokens").mark_demo_bots(
        apps, connection.schema_editor()
    )
    assert User.objects.get(is_demo=True) == bot


def test_the_download_lists_tokens_without_their_secrets(caller):
    secret = token_for(caller.user)
    text = b"".join(caller.get("/account/export/everything/").streaming_content).decode()
    [token] = json.loads(text)["account"]["tokens"]
    assert (token["name"], token["scope"], token["last_used_at"]) == ("A test", "read", None)
    assert secret not in text
    assert Token.objects.get().digest not in text


def run_token(*arguments):
    out, err = StringIO(), StringIO()
    call_command("token", *arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_the_command_prints_only_the_token_and_warns_apart(user):
    printed, warning = run_token("ADA")
    assert Token.objects.get(digest=tokens.digest_of(printed.removesuffix("\n"))).scope == "read"
    assert not warning
    printed, warning = run_token("ada", "--scope", "play")
    assert Token.objects.get(digest=tokens.digest_of(printed.removesuffix("\n"))).scope == "play"
    assert "marks ada as a bot" in warning


def test_the_command_says_why_it_cannot(user):
    with pytest.raises(CommandError, match="No player has that name"):
        run_token("nobody")
    set_suspended(user, suspended=True)
    with pytest.raises(CommandError, match="suspended"):
        run_token("ada", "--scope", "play")
    assert not User.objects.get().is_bot
