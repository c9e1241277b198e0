"""A midnight: simulated browsers each make a whole visit, with the coach's verdict on their daily.

One in five also reads its review, and plays and reviews a free game.
All then watch the board until the last has finished, when its pages, their last messages and their
places must equal a recount. Rate limits and request logs are on, and PostgreSQL's site is a clean
install of the wheel.
"""

import asyncio
import json
import os
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.service.browser import Browser, Pace
from benchmarks.service.measures import (
    BEHIND_A_PROXY,
    Meter,
    Rows,
    Target,
    itemised,
    mishaps,
    ms,
    p99,
    run_on_each,
    settle,
)
from benchmarks.service.network import Network, Traffic
from tests.stack.rig.installs import clean_install
from tests.stack.rig.players import Ledger, enrol
from tests.stack.rig.recount import Line, check_stored, lines_of, shows, true_board
from tests.stack.rig.sites import Deployed, Site

PAGE_SIZE, ONE_REVIEW_IN, CATCH_UP_SECONDS = 50, 5, 10


@dataclass(frozen=True)
class Sizes:
    players: int = 1_000
    arrival_seconds: float = 60
    move_seconds: float = 2
    page_seconds: float = 3


def open_site(stack: ExitStack, kind: type[Site]) -> Site:
    variables: dict[str, Any] = BEHIND_A_PROXY | {"DAILY_SUMMIT_LOG_REQUESTS": "on"}
    if kind is Deployed:
        programs = clean_install(Path(stack.enter_context(TemporaryDirectory())))
        variables["PATH"] = os.pathsep.join([str(programs), os.environ["PATH"]])
    return stack.enter_context(kind(**variables))


def stored_bytes(site: Site) -> Counter[str]:
    """With indexes. SQLite gives no sizes by table."""
    if isinstance(site, Deployed):
        sql = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"
    else:
        sql = "SELECT 'all tables', page_count * page_size FROM pragma_page_count, pragma_page_size"
    return Counter(dict(site.query(sql)))


def wrong_pages(site: Site, challenge_id: str, truth: list[Line]) -> int:
    wrong = 0
    for page, first in enumerate(range(0, len(truth), PAGE_SIZE), 1):
        route = f"/api/v1/challenges/{challenge_id}/leaderboard/?page={page}"
        board = site.webs[0].get(route).json()
        wrong += (board["total"], lines_of(board)) != (len(truth), truth[first : first + PAGE_SIZE])
    return wrong


def wrong_viewers(browsers: list[Browser], truth: list[Line]) -> tuple[int, int]:
    """How many last heard of another board, and how many of another place."""
    ties = Counter(rank for rank, _, _ in truth)
    true_places = {player: {"rank": rank, "tied": ties[rank]} for rank, player, _ in truth}
    boards = places = 0
    for browser in browsers:
        board = json.loads(browser.boards[0].latest) if browser.boards else {}
        boards += not shows(board, truth)
        places += board.get("place") != true_places.get(browser.player, {})
    return boards, places


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    ledger, traffic, players = Ledger(), Traffic(), sizes.players

    async def take_part(number: int, browser: Browser) -> None:
        await asyncio.sleep(sizes.arrival_seconds * number / players)
        await browser.visit(review=number % ONE_REVIEW_IN == 0)

    with ExitStack() as stack:
        site, browsers = open_site(stack, kind), []
        for number, account in enumerate(enrol(site, players)):
            network = Network(site.webs[number % len(site.webs)].port, account, number, traffic)
            pace = Pace(sizes.move_seconds, sizes.page_seconds)
            browsers.append(Browser(network, account, ledger, pace, seed=number))
        await settle(site)

        challenge_id, stored = site.today()["id"], stored_bytes(site)
        meter, began = Meter(site.parts()), time.perf_counter()
        await asyncio.gather(*(take_part(*each) for each in enumerate(browsers)))
        seconds, used = time.perf_counter() - began, meter.read()

        truth = true_board(site, challenge_id)
        with suppress(TimeoutError):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                while any(wrong_viewers(browsers, truth)):  # noqa: ASYNC110
                    await asyncio.sleep(1)
        boards, places = wrong_viewers(browsers, truth)
        await asyncio.gather(*(browser.leave() for browser in browsers))
        pages = wrong_pages(site, challenge_id, truth)
        check_stored(site, ledger)
        stored = stored_bytes(site) - stored
        if ledger.setbacks:
            print(site.logs())

    games, waits = len(ledger.scores), ledger.request_seconds
    tables = ", ".join(f"{table} {size / games:,.0f}" for table, size in stored.most_common(4))
    sent = (f"{count / players / 1000:,.0f} KB by {way}" for way, count in traffic.received.items())
    return [
        ("played", f"{games:,} games and {ledger.moves:,} moves in {seconds:.0f} s"),
        ("move time", f"median {ms(median(ledger.seconds))}, p99 {ms(p99(ledger.seconds))}"),
        ("API request time", f"median {ms(median(waits))}, longest {ms(max(waits))}"),
        *(
            (f"verdict on a {mode} game", f"median {median(each):.1f} s, longest {max(each):.0f} s")
            for mode, each in ledger.verdict_seconds.items()
        ),
        ("CPU for a player", itemised(used, players)),
        ("stored for a game", f"{stored.total() / games:,.0f} bytes ({tables})"),
        ("sent to a player", ", ".join(sent)),
        *mishaps(ledger.setbacks),
        ("missing from the board", Target(players - len(truth), "players", most=0)),
        ("unlike the recount", Target(pages, "pages", most=0)),
        ("", Target(boards, "viewers' last messages", most=0)),
        ("", Target(places, "viewers' places", most=0)),
    ]


if __name__ == "__main__":
    run_on_each("A rush of {players:,} players", measure, Sizes())
