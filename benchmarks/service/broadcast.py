import asyncio
import json
import sys
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from statistics import median

import psutil

from benchmarks.service.clients import Audience
from benchmarks.service.measures import UNDER_LOAD, Rows, Target, ms, new_challenge, run, seat
from tests.stack.rig.players import open_socket
from tests.stack.rig.sites import ROOT, Deployed
from tests.support.servers import free_port

VIEWERS, UPDATES, FULL_BOARD = 5_000, 11, 50


async def fill(pid: int, port: int, route: str) -> tuple[Audience, float]:
    """Also returns the kilobytes of the server's memory that each viewer took."""
    audience, server = Audience(), psutil.Process(pid)
    before = server.memory_info().rss
    await audience.gather(port, route, VIEWERS)
    return audience, (server.memory_info().rss - before) / VIEWERS / 1000


async def time_to_reach(audience: Audience, cause: Awaitable[None]) -> float:
    # Long enough that this change shares no message with the last.
    await asyncio.sleep(0.6)
    audience.expect(VIEWERS)
    began = time.perf_counter()
    await cause
    await audience.wait()
    return time.perf_counter() - began


async def measure() -> Rows:
    async with AsyncExitStack() as stack:
        site = stack.enter_context(Deployed(**UNDER_LOAD))
        web, challenge_id = site.webs[0], new_challenge(site)
        tables = await seat(stack, site, challenge_id, FULL_BOARD + UPDATES, by_socket=False)
        for table in tables:
            await table.move()
        for table in tables[UPDATES:]:
            await table.resign()

        port = free_port()
        script = ROOT / "benchmarks/service/baselines/broadcast.py"
        server = site.spawn("bare", [sys.executable, "-P", str(script), str(port)])
        server.wait_for_port(port)
        source = await open_socket(f"http://127.0.0.1:{port}", "source/")
        stack.push_async_callback(source.close)
        ours, our_memory = await fill(web.pid, web.port, f"challenges/{challenge_id}/leaderboard/")
        theirs, their_memory = await fill(server.pid, port, "viewer/")

        our_times, their_times = [], []
        for total, table in enumerate(tables[:UPDATES], FULL_BOARD + 1):
            our_times.append(await time_to_reach(ours, table.resign()))
            assert json.loads(ours.latest)["total"] == total
            their_times.append(await time_to_reach(theirs, source.send(ours.latest.decode())))
    return [
        ("message", f"{len(ours.latest):,} bytes"),
        ("bare websockets", f"{ms(median(their_times))}, {their_memory:.0f} KB a viewer"),
        ("from the request that ends a game", ms(median(our_times))),
        ("ours / bare", Target(median(our_times) / median(their_times), most=1.5)),
        ("memory for a viewer", Target(our_memory, "KB", most=50)),
    ]


if __name__ == "__main__":
    run(f"One board update reaching {VIEWERS:,} viewers (median)", measure)
