"""The signed-in home page for a crowd at once, against the same pages one at a time.

Each page is a returning player's, on a new connection to one web process, and the two ways take
turns. CPU is that of all the site's processes, and memory is the web process's peak.
"""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

import psutil

from benchmarks.service.browser import FAILURES
from benchmarks.service.history import History
from benchmarks.service.measures import (
    BEHIND_A_PROXY,
    Meter,
    Rows,
    Target,
    mishaps,
    ms,
    run_on_each,
    settle,
)
from benchmarks.service.network import Network
from tests.stack.rig.players import Account, sign_in
from tests.stack.rig.sites import Site

WARM_UP = 20


@dataclass(frozen=True)
class Sizes:
    crowd: int = 300
    rounds: int = 3


async def open_home(port: int, accounts: list[Account], *, at_once: bool) -> Counter[str]:
    """Returns what went wrong."""
    failures: Counter[str] = Counter()

    async def open_one(number: int, account: Account) -> None:
        network = Network(port, account, number)
        try:
            assert account.name in (await network.get("/")).text
        except FAILURES as failure:
            failures[repr(failure)] += 1
        network.close()

    if at_once:
        await asyncio.gather(*(open_one(*each) for each in enumerate(accounts)))
    else:
        for each in enumerate(accounts):
            await open_one(*each)
    return failures


@dataclass
class Way:
    at_once: bool
    cpu: float = 0
    seconds: list[float] = field(default_factory=list)
    peaks: list[int] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)

    async def play_round(self, site: Site, accounts: list[Account]) -> None:
        web, meter, began = site.webs[0], Meter(site.parts()), time.perf_counter()
        opening = asyncio.create_task(open_home(web.port, accounts, at_once=self.at_once))
        process, peak = psutil.Process(web.pid), 0
        while not opening.done():
            await asyncio.wait([opening], timeout=0.02)
            peak = max(peak, process.memory_info().rss)
        self.seconds.append(time.perf_counter() - began)
        self.cpu += meter.total()
        self.peaks.append(peak)
        self.failures += opening.result()


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    history = History(1_000, days=5, awaited=sizes.crowd)
    singly, together = Way(at_once=False), Way(at_once=True)
    with kind(prepare=history, **BEHIND_A_PROXY) as site:
        accounts = sign_in(site, history.awaited_names)
        await open_home(site.webs[0].port, accounts[:WARM_UP], at_once=False)
        await settle(site)
        for _ in range(sizes.rounds):
            for way in (singly, together):
                await way.play_round(site, accounts)

    pages = sizes.crowd * sizes.rounds
    # A process keeps memory that it has once needed, so only the first round shows the least.
    least, most = singly.peaks[0], max(together.peaks)
    return [
        ("one at a time", f"{ms(singly.cpu / pages)} of CPU each, {least / 1e6:.0f} MB"),
        ("at once", f"{ms(together.cpu / pages)} of CPU each, {most / 1e6:.0f} MB"),
        ("until the last reply", f"{max(together.seconds):.1f} s"),
        ("CPU, at once / singly", Target(together.cpu / singly.cpu, most=1.3)),
        ("memory, at once / singly", Target(most / least, most=1.3)),
        *mishaps(singly.failures + together.failures),
    ]


if __name__ == "__main__":
    run_on_each("The home page for {crowd:,} players", measure, Sizes())
