"""The p99 socket move of players who have nothing to do with some heavy work, against idle.

Each kind of work gets a new site, and moves count from when it is set off until it is done or has
run for `--seconds`, leaving out quick ones while it still waits for the worker. A slow move also
counts for those that it kept its player from making, so one long stall cannot hide.
"""

import asyncio
import multiprocessing
import random
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import uvloop

from benchmarks.service.browser import FAILURES
from benchmarks.service.clients import Table
from benchmarks.service.disturbances import Burst, Deletion, Disturbance, Sealing, Void
from benchmarks.service.measures import (
    BEHIND_A_PROXY,
    Rows,
    Target,
    mishaps,
    ms,
    new_challenge,
    p99,
    run_on_each,
    settle,
)
from tests.stack.rig.players import enrol
from tests.stack.rig.sites import Site

# At this pace a game reaches the limit of its log after five minutes.
PLAYERS, PAUSE = 12, 0.15
# Work that waits for a sweep begins within one period of beat.
START_SECONDS = 45
LOOK_EVERY_SECONDS = 0.5

# From when, and until when.
Span = tuple[float, float]


@dataclass(frozen=True)
class Sizes:
    """A size of 0 leaves that work out."""

    burst: int = 300
    void: int = 20_000
    deletion: int = 10_000
    sealing: int = 5_000
    idle_seconds: float = 8
    seconds: float = 20


def stand_by(tables: list[Table], pipe: Connection) -> None:
    """In a process of its own, so that the other clients do not hold up its clocks."""
    moves: list[Span] = []
    refused: Counter[str] = Counter()

    async def keep_moving(table: Table) -> None:
        while not pipe.poll():
            await asyncio.sleep(random.uniform(0, 2 * PAUSE))
            began = time.time()
            try:
                await table.move()
            except (AssertionError, *FAILURES) as failure:
                refused[f"a move: {failure}"[:100]] += 1
            moves.append((began, time.time()))

    async def until_asked() -> None:
        async with AsyncExitStack() as stack:
            for table in tables:
                await (await stack.enter_async_context(table)).move()
            pipe.send("seated")
            await asyncio.gather(*map(keep_moving, tables))

    uvloop.run(until_asked())
    pipe.send((moves, refused))


def times_during(spans: list[Span], moves: list[Span]) -> list[float]:
    times = []
    for began, ended in moves:
        if any(began < end and ended > start for start, end in spans):
            seconds = ended - began
            times += [seconds - missed * PAUSE for missed in range(max(1, int(seconds / PAUSE)))]
    return times


async def follow(work: Disturbance, seconds: float) -> tuple[list[Span], int, int]:
    """Sets it off. Returns when it was going on, how much was done, and how much there was."""
    total = await asyncio.to_thread(work.left)
    began = time.time()
    company = asyncio.create_task(work.accompany())
    try:
        await work.set_off()
    except FAILURES as failure:
        work.failures[repr(failure)] += 1
    answered = idle_until = time.time()
    left = put_off = await asyncio.to_thread(work.left)
    while left and time.time() < min(idle_until, answered + START_SECONDS) + seconds:
        await asyncio.sleep(LOOK_EVERY_SECONDS)
        looked_at, left = time.time(), await asyncio.to_thread(work.left)
        if left == put_off:
            idle_until = looked_at
    company.cancel()
    return [(began, answered), (idle_until, time.time())], total - left, total


async def disturb(kind: type[Site], name: str, work: Disturbance, sizes: Sizes) -> Rows:
    with kind(prepare=work.history(), **BEHIND_A_PROXY) as site:
        port, challenge_id = site.webs[0].port, new_challenge(site)
        tables = [Table(port, each, challenge_id, by_socket=True) for each in enrol(site, PLAYERS)]
        await work.get_ready(site)
        await settle(site)
        pipe, their_end = multiprocessing.Pipe()
        arguments: Any = {"target": stand_by, "args": (tables, their_end), "daemon": True}
        multiprocessing.get_context("spawn").Process(**arguments).start()
        their_end.close()
        await asyncio.to_thread(pipe.recv)

        began = time.time()
        await asyncio.sleep(sizes.idle_seconds)
        quiet = [(began, time.time())]
        spans, done, total = await follow(work, sizes.seconds)
        pipe.send("done")
        moves, refused = await asyncio.to_thread(pipe.recv)

    # A first batch can stall players before it shows as progress.
    stalls = [(start, end) for start, end in moves if start > quiet[0][1] and end - start > PAUSE]
    idle, busy = times_during(quiet, moves), times_during(spans + stalls, moves)
    seconds = sum(end - start for start, end in spans)
    progress = f"{done:,} of {total:,} in {seconds:.1f} s, so {done / seconds:,.0f} a second"
    return [
        (f"{name}: {work.unit}", progress if done else Target(done, "in all", least=1)),
        ("idle", f"p99 {ms(p99(idle))}, of {len(idle):,} moves"),
        ("meanwhile", f"p99 {ms(p99(busy))}, of {len(busy):,} moves; worst {ms(max(busy))}"),
        ("p99, meanwhile / idle", Target(p99(busy) / p99(idle), most=10)),
        *mishaps(refused + work.failures),
    ]


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    works = {
        "burst": Burst(sizes.burst),
        "void": Void(sizes.void),
        "deletion": Deletion(sizes.deletion),
        "sealing": Sealing(sizes.sealing),
    }
    rows: Rows = []
    for name, work in works.items():
        if work.size:
            rows += await disturb(kind, name, work, sizes)
    return rows


if __name__ == "__main__":
    run_on_each(f"The moves of {PLAYERS} bystanders", measure, Sizes())
