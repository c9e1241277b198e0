import asyncio
import random
import resource
import signal
import sys
import time
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from statistics import quantiles
from typing import Any

import psutil
import uvloop

from benchmarks.service.clients import SEED, Table
from benchmarks.solver.measures import print_table
from tests.stack.rig.players import enrol
from tests.stack.rig.sites import Site

# Limits are for people. Each request's log line is an operator's choice, and off by default.
UNDER_LOAD: dict[str, Any] = {
    "DAILY_SUMMIT_RATE_LIMITS": "off",
    "DAILY_SUMMIT_LOG_REQUESTS": "off",
}


@dataclass(frozen=True)
class Target:
    """A figure and its bounds."""

    figure: float
    unit: str = "x"
    least: float = 0
    most: float = float("inf")

    @property
    def is_met(self) -> bool:
        return self.least <= self.figure <= self.most

    def __str__(self) -> str:
        bound = f"at least {self.least:g}" if self.least else f"at most {self.most:g}"
        return f"{self.figure:.2f} {self.unit} ({bound}: {'met' if self.is_met else 'MISSED'})"


Rows = list[tuple[str, str | Target]]


def run(title: str, measure: Callable[[], Coroutine[Any, Any, Rows]]) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))
    # So that being stopped also stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    rows = uvloop.run(asyncio.wait_for(measure(), 600))
    print_table(title, rows)
    sys.exit(not all(cell.is_met for _, cell in rows if isinstance(cell, Target)))


def p99(seconds: Sequence[float]) -> float:
    return quantiles(seconds, n=100)[-1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.2f} ms"


def cpu_seconds(pid: int) -> float:
    """Of a process and all below it, whether still running or not."""
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(recursive=True)])


def new_challenge(site: Site) -> str:
    return str(site.call("tests.stack.rig.seeding.special", "sunflower", SEED))


async def seat(
    stack: AsyncExitStack,
    site: Site,
    challenge_id: str,
    count: int,
    *,
    by_socket: bool = True,
    processes: int = 1,
) -> list[Table]:
    """New players, shared among that many of the web processes."""
    tables = [
        Table(site.webs[number % processes].port, account, challenge_id, by_socket=by_socket)
        for number, account in enumerate(enrol(site, count))
    ]
    return [await stack.enter_async_context(table) for table in tables]


async def play(tables: Iterable[Table], seconds: float, pause: float = 0) -> list[float]:
    """The time of every move that these players make, all at once, in that many seconds."""
    times, until = [], time.perf_counter() + seconds

    async def keep_moving(table: Table) -> None:
        while time.perf_counter() < until:
            if pause:
                await asyncio.sleep(random.uniform(0, 2 * pause))
            times.append(await table.move())

    await asyncio.gather(*map(keep_moving, tables))
    return times
