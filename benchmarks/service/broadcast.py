"""One update of a board reaching all its viewers on one web process, against bare `websockets`.

Each viewer follows a result of that board, as a browser does, and our time starts with the request
that ends a game, while the baseline starts with the finished text. Each run has a new site.
"""

import asyncio
import json
import sys
import time
from collections.abc import Awaitable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from statistics import median
from uuid import UUID

import psutil

from benchmarks.service.clients import Audience, Http
from benchmarks.service.history import History, daily_id
from benchmarks.service.measures import UNDER_LOAD, Rows, Target, ms, run_on_each, settle
from tests.stack.rig.players import Document, open_socket, sign_in
from tests.stack.rig.sites import ROOT, Site
from tests.support.ports import free_port


@dataclass(frozen=True)
class Sizes:
    viewers: int = 5_000
    updates: int = 11
    runs: int = 3


async def fill(
    pid: int, port: int, route: str, size: int, results: Sequence[Document] = ()
) -> tuple[Audience, float]:
    """Also returns the kilobytes of the server's memory that each viewer took."""
    audience, server = Audience(results), psutil.Process(pid)
    before = server.memory_info().rss
    await audience.gather(port, route, size)
    return audience, (server.memory_info().rss - before) / size / 1000


async def time_to_reach(audience: Audience, cause: Awaitable[object]) -> float:
    # Long enough that this change shares no message with the last.
    await asyncio.sleep(0.6)
    audience.expect(audience.size)
    began = time.perf_counter()
    await cause
    await audience.wait()
    return time.perf_counter() - began


async def one_run(kind: type[Site], sizes: Sizes) -> Rows:
    async with AsyncExitStack() as stack:
        history, challenge_id = History(sizes.viewers, awaited=sizes.updates), daily_id("summit")
        site = stack.enter_context(kind(prepare=history, **UNDER_LOAD))
        web, players = site.webs[0], []
        for account in sign_in(site, history.awaited_names):
            http = await stack.enter_async_context(Http(web.port, account))
            attempt = await http.ask(f"challenges/{challenge_id}/attempt/", {})
            await http.ask(f"attempts/{attempt['id']}/moves/", {"seq": 0, "moves": ["d"]})
            players.append((http, f"attempts/{attempt['id']}/resign/"))
        rows = site.query(
            "SELECT score, moves FROM standings_result "
            f"WHERE challenge_id = '{UUID(challenge_id).hex}' ORDER BY finished_at"
        )
        results = [{"score": score, "moves": moves} for score, moves in rows]

        port = free_port()
        script = ROOT / "benchmarks/service/baselines/broadcast.py"
        server = site.spawn("bare", [sys.executable, "-P", str(script), str(port)])
        server.wait_for_port(port)
        source = await open_socket(f"http://127.0.0.1:{port}", "source/")
        stack.push_async_callback(source.close)
        await settle(site)
        route = f"challenges/{challenge_id}/leaderboard/"
        ours, our_memory = await fill(web.pid, web.port, route, sizes.viewers, results)
        theirs, their_memory = await fill(server.pid, port, "viewer/", sizes.viewers)

        our_times, their_times = [], []
        for total, (http, resign) in enumerate(players, len(results) + 1):
            our_times.append(await time_to_reach(ours, http.ask(resign, {})))
            board = json.loads(ours.latest)
            assert board["total"] == total
            assert board["place"]["rank"]
            their_times.append(await time_to_reach(theirs, source.send(ours.latest.decode())))
    scores = len({result["score"] for result in results})
    return [
        ("message", f"{len(ours.latest):,} bytes, for viewers with {scores} different scores"),
        ("bare websockets", f"{ms(median(their_times))}, {their_memory:.0f} KB a viewer"),
        ("from the request that ends a game", ms(median(our_times))),
        ("ours / bare", Target(median(our_times) / median(their_times), most=1.5)),
        ("memory for a viewer", Target(our_memory, "KB", most=50)),
    ]


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    return [row for _ in range(sizes.runs) for row in await one_run(kind, sizes)]


if __name__ == "__main__":
    run_on_each("One board update reaching {viewers:,} viewers (median)", measure, Sizes())
