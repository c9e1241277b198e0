import argparse
import asyncio
import random
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, fields
from statistics import quantiles
from typing import Any, TypeVar

import psutil
import uvloop

from benchmarks.service.clients import SEED, Table
from benchmarks.solver.measures import print_table
from tests.stack.rig.players import enrol
from tests.stack.rig.sites import Deployed, Embedded, Site

# Limits are for people. Each request's log line is an operator's choice, and off by default.
UNDER_LOAD: dict[str, Any] = {
    "DAILY_SUMMIT_RATE_LIMITS": "off",
    "DAILY_SUMMIT_LOG_REQUESTS": "off",
}
# Limits stay on, so each player comes from an address of their own, as if through a proxy.
BEHIND_A_PROXY: dict[str, Any] = {
    "DAILY_SUMMIT_PROXIES": "127.0.0.1",
    "DAILY_SUMMIT_LOG_REQUESTS": "off",
}
SITES: dict[str, type[Site]] = {"SQLite": Embedded, "PostgreSQL": Deployed}

Sizes = TypeVar("Sizes")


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
        bound = f"at least {self.least:g}" if self.least else f"at most {self.most:.3g}"
        figure = f"{self.figure:,}" if isinstance(self.figure, int) else f"{self.figure:.2f}"
        return f"{figure} {self.unit} ({bound}: {'met' if self.is_met else 'MISSED'})"


Rows = list[tuple[str, str | Target]]


def run(title: str, measure: Callable[[], Coroutine[Any, Any, Rows]]) -> None:
    sys.exit(not _report(title, measure()))


def run_on_each(
    title: str,
    measure: Callable[[type[Site], Sizes], Coroutine[Any, Any, Rows]],
    defaults: Sizes,
) -> None:
    """Once for each database. Every field of the dataclass `defaults` is also an option."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("--database", choices=[name.lower() for name in SITES])
    for field in fields(defaults):  # type: ignore[arg-type]
        option, default = f"--{field.name.replace('_', '-')}", getattr(defaults, field.name)
        parser.add_argument(option, type=field.type, default=default, help="default: %(default)r")
    options = vars(parser.parse_args())
    only = options.pop("database")
    sizes = type(defaults)(**options)
    met = [
        _report(f"{title.format(**options)}, on {name}", measure(kind, sizes))
        for name, kind in SITES.items()
        if only in (None, name.lower())
    ]
    sys.exit(not all(met))


def _report(title: str, measuring: Coroutine[Any, Any, Rows]) -> bool:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))
    # So that being stopped also stops the servers.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    rows = uvloop.run(asyncio.wait_for(measuring, 900))
    print_table(title, rows)
    return all(cell.is_met for _, cell in rows if isinstance(cell, Target))


def p99(seconds: Sequence[float]) -> float:
    return quantiles(seconds, n=100)[-1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.2f} ms"


def cpu_seconds(pid: int) -> float:
    """Of a process and all below it, whether still running or not."""
    process = psutil.Process(pid)
    while True:
        # A child that ends meanwhile hands its time to its parent, so the count starts again.
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            return sum(sum(each.cpu_times()[:4]) for each in family)
        assert process.is_running()


class Meter:
    """The CPU that each part of a site has used since this was made."""

    def __init__(self, parts: dict[str, list[int]]) -> None:
        self.parts = parts
        self.start = self._totals()

    def read(self) -> dict[str, float]:
        return {part: total - self.start[part] for part, total in self._totals().items()}

    def total(self) -> float:
        return sum(self.read().values())

    def _totals(self) -> dict[str, float]:
        return {part: sum(map(cpu_seconds, pids)) for part, pids in self.parts.items()}


def itemised(used: dict[str, float], shares: int) -> str:
    parts = ", ".join(f"{part} {1000 * seconds / shares:,.2f}" for part, seconds in used.items())
    return f"{ms(sum(used.values()) / shares)} ({parts})"


def mishaps(counts: Counter[str]) -> Rows:
    """The target that there be none, and the commonest."""
    rows: Rows = [("errors and retries", Target(counts.total(), "in all", most=0))]
    return rows + [("", f"{count:,} of {what}") for what, count in counts.most_common(5)]


async def settle(site: Site) -> None:
    """Waits out the first sweep, the solver and whatever else the site still has to do."""
    site.wait_until_well()
    while True:
        meter = Meter(site.parts())
        await asyncio.sleep(1)
        if meter.total() < 0.1:
            return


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
