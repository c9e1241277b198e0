"""The API's page, whose programs are run just as it shows them."""

import html
import re
import subprocess
import sys
from datetime import timedelta
from urllib.request import ProxyHandler, build_opener

import pytest

from apps.core import clock
from apps.play.models import Attempt
from tests.support.factories import finish, make_daily, make_user, start_ranked
from tests.support.tokens import token_for


def run_shown(site, section, token):
    with build_opener(ProxyHandler({})).open(f"{site.url}/api/docs/") as page:
        shown = re.search(
            rf'id="{section}".*?<pre.*?<code>(.*?)</code>', page.read().decode(), re.S
        )
    # With no site-packages, so that it has only the standard library.
    command = [sys.executable, "-I", "-S", "-c", html.unescape(shown[1])]
    return subprocess.run(command, env={"TOKEN": token}, capture_output=True, text=True, timeout=60)


def test_the_results_bot_prints_yesterdays_podium(site, user):
    with clock.pretend(clock.now() - timedelta(days=1)):
        daily = make_daily()
        won = finish(start_ranked(user, daily))
        lost = finish(start_ranked(ben := make_user("ben"), daily), 3)
    token_for(ben, "play")
    ran = run_shown(site, "results-bot", token_for(user))
    assert ran.stdout.splitlines() == [
        daily.display_title,
        f"  1. ada: {won.score}",
        f"  2. ben (bot): {lost.score}",
    ], ran.stderr


@pytest.mark.parametrize("example", ["results-bot", "auto-player"])
def test_an_example_says_in_one_line_that_its_token_is_wrong(site, user, example):
    ran = run_shown(site, example, token_for(user)[:-1])
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, "token" in line) == (1, True)


@pytest.mark.parametrize("game", ["summit", "sunflower"])
def test_the_auto_player_plays_todays_deal_to_its_end(site, user, settings, game):
    settings.GAMES = [game]
    make_daily(game)
    assert "can only read" in run_shown(site, "auto-player", token_for(user)).stderr
    ran = run_shown(site, "auto-player", token_for(user, "play"))
    attempt = Attempt.objects.get(user=user, mode="ranked")
    assert attempt.over, ran.stderr
    assert attempt.score > 0
    assert ran.stdout.split()[1] == str(attempt.score)


def test_common_refusals_are_stated_once_and_others_under_their_routes(guest):
    page = guest.get("/api/docs/").text
    for code in "not_found", "too_large", "rate_limited", "unavailable":
        assert len(re.findall(rf"\b{code}\b", page)) == 1, code
    moves = re.search(r"POST /api/v1/attempts/{id}/moves/.*?</section>", page, re.S)[0]
    assert re.findall(r"<b>(\d+)</b>", moves) == ["200", "409", "422"]
