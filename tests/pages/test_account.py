import json
import re
from io import StringIO

import httpx
import pytest
from django.core.management import call_command

from apps.accounts.models import User
from apps.core import clock, limits
from tests.pages.histories import give_history
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_user,
    start_free,
    start_ranked,
)


def downloaded(response):
    return b"".join(response.streaming_content).decode()


def test_the_daily_brings_a_guest_back_after_signing_up(guest):
    login = guest.get("/daily/sunflower/", follow=True)
    signup = guest.get(next(link for link in links(login) if "signup/?next" in link))
    back = re.search(r'name="next" value="([^"]*)"', signup.text)[1]
    form = {"username": "cy", "password1": PASSWORD, "password2": PASSWORD, "next": back}
    assert guest.post("/accounts/signup/", form).url == "/daily/sunflower/"


def test_a_failed_sign_in_says_why_and_keeps_its_destination(guest, user):
    page = guest.post("/accounts/login/", {"login": "ada", "password": "no", "next": "/leagues/"})
    assert "are not correct" in words(page)
    assert 'name="next" value="/leagues/"' in page.text


def test_a_closed_door_says_why(guest, settings):
    settings.INVITATION_ONLY = True
    assert "By invitation only" in words(guest.get("/accounts/signup/"))
    make_user("bo", is_active=False)
    page = guest.post("/accounts/login/", {"login": "bo", "password": PASSWORD}, follow=True)
    assert "This account is suspended" in words(page)


def test_a_password_is_reset_by_email(guest, delivered):
    make_user("Σοφία", email="sofia@example.com")
    guest.post("/accounts/password/reset/", {"email": "sofia@example.com"})
    (mail,) = delivered()
    assert mail.message().get_content_type() == "text/plain"
    assert "Σοφία" in mail.body
    page = guest.get(re.search(r"/accounts/password/reset/key/\S+", mail.body)[0], follow=True)
    guest.post(
        page.request["PATH_INFO"], {"password1": "new and long", "password2": "new and long"}
    )
    assert User.objects.get().check_password("new and long")


def test_replay_accepts_the_export_and_secret_games_go_apart(caller, user, tmp_path):
    public = finish(start_free(user, "sunflower"))
    secret = finish(start_ranked(user, make_daily()), 5)
    finish(start_free(make_user("bo")))

    file, printed = tmp_path / "games.jsonl", StringIO()
    file.write_text(downloaded(caller.get("/account/export/games/")))
    call_command("replay", str(file), stdout=printed)
    assert json.loads(printed.getvalue()) == public.playthrough.position.view()

    record = json.loads(downloaded(caller.get("/account/export/secret/")))
    assert record["moves"] == secret.entries
    assert not {"seed", "deck"} & set(record)


@pytest.mark.filterwarnings("error:StreamingHttpResponse must consume")
def test_a_long_export_streams_whole_from_the_real_server(site):
    caller = Caller(make_user("ada"))
    give_history(caller.user, [], free=250)
    cookies = {cookie.key: cookie.value for cookie in caller.cookies.values()}
    reply = httpx.get(f"{site.url}/account/export/games/", cookies=cookies, trust_env=False)
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert len({json.loads(line)["id"] for line in reply.text.splitlines()}) == 250


def test_exports_are_limited(caller, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    for _ in range(limits.EXPORTS.most):
        assert caller.get("/account/export/games/").status_code == 200
    refused = caller.get("/account/export/secret/")
    assert refused.status_code == 429
    assert "downloads a minute" in refused.text


def test_deleting_takes_the_password_and_leaves_the_boards_right(caller, user, guest):
    daily = make_daily()
    finish(start_ranked(user, daily))
    finish(start_ranked(make_user("bo"), daily), 5)
    board = f"/challenges/{daily.pk}/"

    assert "Incorrect password" in words(caller.post("/account/delete/", {"password": "guess"}))
    assert "2 players Rank Player Score 1 ada" in words(guest.get(board))

    page = caller.post("/account/delete/", {"password": PASSWORD}, follow=True)
    assert "have been deleted" in words(page)
    assert not page.context["user"].is_authenticated
    assert "1 player Rank Player Score 1 bo" in words(guest.get(board))
    assert "/players/ada/" not in links(guest.get("/boards/"))
    assert guest.get("/players/ada/").status_code == 404


@pytest.mark.parametrize("path", ["", "export/games/", "export/secret/", "delete/"])
def test_guests_have_no_account(guest, path):
    assert guest.get(f"/account/{path}").url == f"/accounts/login/?next=/account/{path}"
