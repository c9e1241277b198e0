"""The CPU that all of a site's processes spend on one whole visit, against release 1.

The same crowd of simulated browsers plays the same games on both sites at once, with rate limits
on and 1,000 results already on the board. The count starts after the first sweep and a few visits.
"""

import asyncio
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field

from benchmarks.service.browser import Browser, Pace
from benchmarks.service.history import History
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
from benchmarks.service.release import release_1
from tests.stack.rig.players import Account, Ledger, sign_in
from tests.stack.rig.sites import Site

WARM_UP = 4


@dataclass(frozen=True)
class Sizes:
    visitors: int = 60
    results: int = 1_000
    arrival_seconds: float = 60
    move_seconds: float = 1
    page_seconds: float = 3
    watch_seconds: float = 15


@dataclass
class Crowd:
    site: Site
    accounts: list[Account]
    sizes: Sizes
    ledger: Ledger = field(default_factory=Ledger)
    traffic: Traffic = field(default_factory=Traffic)

    async def come(self) -> dict[str, float]:
        """Returns the CPU that it cost."""
        meter = Meter(self.site.parts())
        await asyncio.gather(*(self._visit(*each) for each in enumerate(self.accounts)))
        # Work that was put off is still part of the cost.
        await settle(self.site)
        return meter.read()

    async def _visit(self, number: int, account: Account) -> None:
        sizes, web = self.sizes, self.site.webs[number % len(self.site.webs)]
        await asyncio.sleep(sizes.arrival_seconds * number / len(self.accounts))
        network = Network(web.port, account, number, self.traffic)
        pace = Pace(sizes.move_seconds, sizes.page_seconds)
        browser = Browser(network, account, self.ledger, pace, seed=number)
        await browser.visit(verdict=False)
        await asyncio.sleep(sizes.watch_seconds)
        await browser.leave()

    def __str__(self) -> str:
        sent, visits = self.traffic.sent, len(self.accounts)
        requests = sum(sent[what] for what in sent if what.startswith(("GET", "POST")))
        return (
            f"{requests / visits:.1f} requests, {self.ledger.moves / visits:.1f} moves, "
            f"{self.traffic.received.total() / visits / 1000:,.0f} KB; "
            f"p99 move {ms(p99(self.ledger.seconds))}"
        )


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    history = History(sizes.results, days=5, awaited=sizes.visitors + WARM_UP)
    with ExitStack() as stack:
        crowds = {}
        for name, code in (("release 1", release_1()), ("now", {})):
            site = stack.enter_context(kind(prepare=history, **BEHIND_A_PROXY, **code))
            if not code:
                site.call("tests.stack.rig.seeding.fill_shelves")
            accounts = sign_in(site, history.awaited_names)
            hurried = Sizes(arrival_seconds=0, move_seconds=0, page_seconds=0.2, watch_seconds=0.5)
            await Crowd(site, accounts[:WARM_UP], hurried).come()
            crowds[name] = Crowd(site, accounts[WARM_UP:], sizes)
        costs = await asyncio.gather(*(crowd.come() for crowd in crowds.values()))

    rows: Rows = []
    for (name, crowd), cost in zip(crowds.items(), costs, strict=True):
        rows += [(name, itemised(cost, sizes.visitors)), ("", str(crowd))]
    before, now = (sum(cost.values()) for cost in costs)
    setbacks = sum((crowd.ledger.setbacks for crowd in crowds.values()), Counter[str]())
    return [*rows, ("now / release 1", Target(now / before, most=1 / 3)), *mishaps(setbacks)]


if __name__ == "__main__":
    run_on_each("Server CPU for each of {visitors:,} visits", measure, Sizes())
