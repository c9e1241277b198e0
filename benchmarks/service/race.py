"""The same simulated browsers play Summit on free deals, in one race, and in races of four.

Each time they come over some seconds, and then all play one whole game at once. A race is measured
from its hosts' Start to its podium. The free games ask for no verdict, whose work would slow them.
"""

import asyncio
import gc
import json
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import cache
from statistics import median

from benchmarks.service.browser import Pace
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
from benchmarks.service.racing_browser import RacingBrowser
from tests.stack.rig.players import Ledger, enrol
from tests.stack.rig.recount import check_stored
from tests.stack.rig.sites import Site

SMALL_RACE = 4


@dataclass(frozen=True)
class Sizes:
    players: int = 200
    arrival_seconds: float = 5
    look_seconds: float = 2
    move_seconds: float = 0.8
    # As the race's page asks. With "", each message is the whole race.
    socket_query: str = RacingBrowser.socket_query


@dataclass
class Crowd:
    site: Site
    sizes: Sizes

    def __post_init__(self) -> None:
        self.ledger, self.traffic, self.browsers = Ledger(), Traffic(), list[RacingBrowser]()
        for number, account in enumerate(enrol(self.site, self.sizes.players)):
            port = self.site.webs[number % len(self.site.webs)].port
            network = Network(port, account, number, self.traffic)
            pace = Pace(self.sizes.move_seconds, self.sizes.look_seconds)
            self.browsers.append(RacingBrowser(network, account, self.ledger, pace, seed=number))
            self.browsers[-1].socket_query = self.sizes.socket_query

    async def make_lobbies(self, size: int) -> dict[str, list[RacingBrowser]]:
        """By id. The first of each race's browsers is its host's."""
        races = {}
        for first in range(0, len(self.browsers), size):
            host = self.browsers[first]
            await host.network.get("/races/")
            race = await host.api("races/", {"game": "summit", "minutes": 1})
            races[race["id"]] = self.browsers[first : first + size]
        return races

    async def play_free_deals(self) -> tuple[list[float], Rows]:
        await self._arrive(RacingBrowser.open_free_deal)
        games = (each.play() for each in self.browsers)
        return await self._measure("free deals", lambda: asyncio.gather(*games))

    async def race(self, races: dict[str, list[RacingBrowser]], baseline: list[float]) -> Rows:
        ids = {racer: id for id, racers in races.items() for racer in racers}
        hosts = [racers[0] for racers in races.values()]
        await self._arrive(lambda each: each.enter(ids[each], as_host=each in hosts))

        async def run() -> None:
            await asyncio.gather(*(host.api(f"{host.route}start/", {}) for host in hosts))
            await asyncio.gather(*(each.finished.wait() for each in self.browsers))

        name = f"{len(races)} races" if len(races) > 1 else "one race"
        moves, rows = await self._measure(f"{name} of {len(self.browsers) // len(races)}", run)
        delays = [delay for racers in races.values() for delay in score_delays(racers)]
        dealt = [[racer.dealt_at for racer in racers] for racers in races.values()]
        return [
            *rows,
            ("  p99 move / that on free deals", Target(p99(moves) / p99(baseline), most=3)),
            ("  a score reaches a rival", f"median {ms(median(delays))}, p99 {ms(p99(delays))}"),
            ("  the slowest of those", Target(max(delays), "s", most=1)),
            ("  first cards to last", Target(max(max(t) - min(t) for t in dealt), "s", most=1)),
        ]

    async def _arrive(self, come: Callable[[RacingBrowser], Awaitable[None]]) -> None:
        async def in_turn(number: int, browser: RacingBrowser) -> None:
            await asyncio.sleep(self.sizes.arrival_seconds * number / len(self.browsers))
            await come(browser)

        await asyncio.gather(*(in_turn(*each) for each in enumerate(self.browsers)))

    async def _measure(
        self, name: str, play: Callable[[], Awaitable[object]]
    ) -> tuple[list[float], Rows]:
        gc.collect()
        gc.disable()  # This process's pauses would count as the server's.
        self.ledger.seconds, players = [], len(self.browsers)
        meter, began = Meter(self.site.parts()), time.perf_counter()
        bytes_before = self.traffic.received.total()
        await play()
        seconds, used, moves = time.perf_counter() - began, meter.read(), self.ledger.seconds
        gc.enable()
        await asyncio.gather(*(browser.leave() for browser in self.browsers))
        kilobytes = (self.traffic.received.total() - bytes_before) / players / 1000
        return moves, [
            (name, f"{len(moves):,} moves in {seconds:.0f} s; {kilobytes:,.0f} KB to a player"),
            ("  move time", f"median {ms(median(moves))}, p99 {ms(p99(moves))}"),
            ("  CPU for a player", itemised(used, players)),
        ]


def score_delays(racers: list[RacingBrowser]) -> Iterator[float]:
    """From the sending of each move that scores, until each rival hears of that score."""
    parsed = cache(json.loads)
    for rival in racers:
        times, names, shown = [], list[str](), {racer.player: list[int]() for racer in racers}
        for at, text in rival.heard:
            message = parsed(text)
            if "players" in message:
                names = [each["player"] for each in message["players"]]
                scores = [each["score"] for each in message["players"]]
            else:
                scores = [each[0] for each in message["scores"]]
            if len(names) == len(racers):
                times.append(at)
                for name, score in zip(names, scores, strict=True):
                    shown[name].append(score)
        times.append(float("inf"))  # For a score that never came.
        for racer in racers:
            for sent_at, score in racer.scored if racer is not rival else ():
                yield times[bisect_left(shown[racer.player], score)] - sent_at


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    with kind(**BEHIND_A_PROXY) as site:
        crowd = Crowd(site, sizes)
        lobbies = [await crowd.make_lobbies(size) for size in (sizes.players, SMALL_RACE)]
        site.wait_for_deals()
        await settle(site)
        baseline, rows = await crowd.play_free_deals()
        for races in lobbies:
            rows += await crowd.race(races, baseline)
        check_stored(site, crowd.ledger)
        if crowd.ledger.setbacks:
            print(site.logs())
    return [*rows, *mishaps(crowd.ledger.setbacks)]


if __name__ == "__main__":
    run_on_each("{players:,} players, alone and racing", measure, Sizes())
