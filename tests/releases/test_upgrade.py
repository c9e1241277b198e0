"""What a release stored opens whole, and is answered for as that release answered.

Each fixture needs the one before it, so the site goes through the same steps whichever tests run.
"""

import os
import re

import pytest

from tests.pages.reading import words
from tests.releases.catalogue import RELEASES, upgraded
from tests.releases.compare import breaks
from tests.releases.returning import Returning, without_versions

pytestmark = pytest.mark.drill

DATABASE = os.environ.get("TEST_DATABASE", "sqlite")
# In opposite orders, so that each game ends once by each.
TRANSPORTS = {"migrate": ("http", "socket"), "restore": ("socket", "http")}


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=TRANSPORTS, ids=lambda command: f"{DATABASE}-{command}")
def command(request):
    return request.param


@pytest.fixture(scope="module")
def then(release):
    return release.read("answers")


@pytest.fixture(scope="module")
def players(release, command):
    with upgraded(release, DATABASE, command) as site, Returning(release, site) as players:
        yield players
        print(site.logs())


@pytest.fixture(scope="module")
def stored(players, then):
    return players.ask(then["stored"])


@pytest.fixture(scope="module")
def checked(players, stored):
    return audit_and_rebuild(players.site)


@pytest.fixture(scope="module")
def games(players, release, command, checked):
    games = release.keys["games"]
    return {name: players.carry_on(games[name], TRANSPORTS[command]) for name in games}


@pytest.fixture(scope="module")
def played(players, then, games):
    return players.ask(then["played"])


def audit_and_rebuild(site):
    """In one process, since starting one takes longer than both."""
    script = "from django.core.management import call_command as run; run('audit'); run('rebuild')"
    return site.run("daily-summit", "shell", "-v0", "-c", script).stdout


def assert_nothing_was_amiss(report):
    assert re.search(r"All [1-9][\d,]* attempts agree", report)
    assert set(re.findall(r"Changed (\S+) of", report)) == {"0"}, report


def test_boards_statistics_downloads_and_reviews_are_as_they_were(then, stored):
    assert breaks(then["stored"], stored) == []


def test_dailies_keep_their_titles_without_storing_them(players, stored):
    titles = players.site.query("SELECT kind, title FROM challenges_challenge")
    assert {title for kind, title in titles if kind == "daily"} == {""}
    assert all(title for kind, title in titles if kind == "special")
    assert re.fullmatch(r"Summit Solitaire, \d+ \w+ \d{4}", players.site.today()["title"])


def test_audit_and_rebuild_find_nothing_amiss(checked):
    assert_nothing_was_amiss(checked)


def test_old_passwords_sign_in(players, release):
    for name in release.keys["signs_in"]:
        visitor = players.stranger()
        visitor.submit("/accounts/login/", login=name, password=release.keys["password"])
        assert visitor.get("/account/").is_success, name


def test_addresses_stay_verified_or_not(players, release):
    for name, shown in release.keys["emails"].items():
        assert shown in words(players.players[name].get("/account/"))


def test_games_under_way_go_on_to_their_end(then, games):
    assert {game["first"]["over"] for game in games.values()} == {False}
    assert {game["last"]["over"] for game in games.values()} == {True}
    assert breaks(then["games"], games) == []


def test_their_results_reach_the_boards_and_statistics(then, played):
    assert breaks(then["played"], without_versions(played)) == []


def test_their_ranks_equal_a_recount(players, release, stored, games, played):
    def standing(entry, game):
        return entry["score"], -entry["moves"] if game == "sunflower" else 0

    ranked = {name: game for name, game in release.keys["games"].items() if game["challenge"]}
    assert ranked
    for name, game in ranked.items():
        route, last = f"/api/v1/challenges/{game['challenge']}/leaderboard/", games[name]["last"]
        before = next(answer["body"] for asked, answer in stored.items() if f" {route}" in asked)
        board = players.players[game["player"]].get(route).json()
        mine = standing({"score": last["view"]["score"], "moves": last["moves"]}, last["game"])
        ahead = sum(standing(entry, last["game"]) > mine for entry in board["entries"])
        assert (board["me"]["rank"], standing(board["me"], last["game"])) == (ahead + 1, mine)
        assert board["me"] in board["entries"]
        assert board["version"] > before["version"]


def test_metrics_and_health_keep_their_names(players, then, played):
    now = {"metrics": players.metrics(), "health": players.health()}
    assert breaks(then["monitoring"], now) == []


def test_a_newcomer_can_join_and_the_next_day_brings_the_stored_deals(players, then, played):
    newcomer = players.stranger().sign_up("latecomer")
    assert newcomer.give_up(newcomer.start(players.site.today()["id"]))["over"]
    assert_nothing_was_amiss(audit_and_rebuild(players.site))
    players.wait_a_day()
    assert breaks(then["next day"], players.ask(then["next day"])) == []
