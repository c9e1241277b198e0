"""Behind PgBouncer in transaction mode, nothing may be left on a connection between statements."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.stack.rig.players import Ledger, Player, enrol
from tests.stack.rig.recount import check_stored, shows, true_board
from tests.stack.rig.sites import Embedded
from tests.stack.rig.visitors import Visitor
from tests.support.servers import PgBouncer, Postgres
from tests.support.waiting import eventually

PLAYERS, GAMES_EACH = 20, 120


@pytest.fixture(scope="module")
def site(noon):
    with (
        Postgres(durable=False) as postgres,
        PgBouncer(postgres) as pooler,
        Embedded(now=noon, DATABASE_URL=pooler.url, DAILY_SUMMIT_RATE_LIMITS="off") as site,
    ):
        site.postgres, site.accounts = postgres, enrol(site, PLAYERS)
        names = [account.name for account in site.accounts]
        site.games = site.call("tests.stack.rig.histories.practise", names, GAMES_EACH)
        yield site


@pytest.fixture(autouse=True)
def no_statement_fails(site):
    """A retry could hide one from the test."""
    log = site.postgres.folder / "log"
    before = log.read_text()
    yield
    assert "ERROR" not in log.read_text().removeprefix(before)


def test_downloads_at_once_each_hold_exactly_their_own_players_games(site):
    def download(account):
        response = eventually(lambda: admitted(visitors[account].get("/account/export/games/")))
        return sorted(json.loads(line)["id"] for line in response.text.splitlines())

    def admitted(response):
        return response.status_code != 503 and response.raise_for_status()

    visitors = {account: Visitor(site.webs[0].url, account) for account in site.accounts}
    with ThreadPoolExecutor(PLAYERS) as threads:
        for _ in range(2):
            downloads = list(threads.map(download, site.accounts))
            assert downloads == [sorted(site.games[account.name]) for account in site.accounts]


def test_play_by_http_and_socket_then_audit_and_rebuild(site):
    challenge_id, ledger, web = site.today()["id"], Ledger(), site.webs[0]

    async def play():
        async with asyncio.TaskGroup() as games:
            for number, account in enumerate(site.accounts[:8]):
                player = Player([web.url], account.headers(), ledger, by_socket=number % 2 == 0)
                games.create_task(player.play(challenge_id, lambda: asyncio.sleep(0)))

    asyncio.run(play())
    assert not ledger.setbacks
    check_stored(site, ledger)
    truth = true_board(site, challenge_id)
    assert len(truth) == 8

    def board():
        return web.get(f"/api/v1/challenges/{challenge_id}/leaderboard/").json()

    assert shows(board(), truth)
    total = PLAYERS * GAMES_EACH + 8
    assert f"Changed 0 of {total:,} attempts" in site.run("daily-summit", "rebuild").stdout
    assert shows(board(), truth)
