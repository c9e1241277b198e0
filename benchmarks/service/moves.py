"""Committed moves a second over the socket, against a stock DRF view that locks and updates a row.

Players on one web process make and undo a move as fast as they are answered, the sides take turns,
and the stored logs are counted afterwards. The view is served as release 1 served its own.
"""

import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from benchmarks.service.clients import Http, Table
from benchmarks.service.history import History
from benchmarks.service.measures import (
    UNDER_LOAD,
    Meter,
    Rows,
    Target,
    itemised,
    new_challenge,
    play,
    run_on_each,
    seat,
    settle,
)
from tests.stack.rig.sites import ROOT, Site
from tests.support.ports import free_port


@dataclass(frozen=True)
class Sizes:
    players: int = 32
    rounds: int = 4
    seconds: float = 2


@dataclass
class Side:
    parts: dict[str, list[int]]
    tables: list[Table]
    moves: int = 0
    seconds: float = 0
    cpu: dict[str, float] = field(default_factory=dict)

    async def play_round(self, seconds: float) -> None:
        meter, began = Meter(self.parts), time.perf_counter()
        self.moves += len(await play(self.tables, seconds))
        self.seconds += time.perf_counter() - began
        self.cpu = {part: self.cpu.get(part, 0) + used for part, used in meter.read().items()}

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    def __str__(self) -> str:
        return f"{self.rate:,.0f} a second; CPU for each: {itemised(self.cpu, self.moves)}"


def start_stock_site(site: Site) -> tuple[int, int]:
    """As ASGI under uvicorn. Returns its process id and its port."""
    port = free_port()
    uvicorn = [sys.executable, "-m", "uvicorn", f"--port={port}", f"--app-dir={ROOT}"]
    process = site.spawn(
        "stock",
        [
            *uvicorn,
            "--no-access-log",
            "--timeout-keep-alive=75",
            "--factory",
            "django.core.asgi:get_asgi_application",
        ],
        DJANGO_SETTINGS_MODULE="benchmarks.service.baselines.settings",
    )
    process.wait_for_port(port)
    return process.pid, port


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    async with AsyncExitStack() as stack:
        site = stack.enter_context(kind(prepare=History(players=0), **UNDER_LOAD))
        parts, challenge_id, players = site.parts(), new_challenge(site), sizes.players
        await settle(site)
        pid, port = start_stock_site(site)
        socket = Side(parts, await seat(stack, site, challenge_id, players))
        http = Side(parts, await seat(stack, site, challenge_id, players, by_socket=False))
        tables = await seat(stack, site, challenge_id, players, by_socket=False)
        stock = Side(parts | {"web": [pid]}, tables)
        for table in stock.tables:
            table.http = await stack.enter_async_context(Http(port, table.account))

        for side in (socket, http, stock):
            await play(side.tables, 1)
        for _ in range(sizes.rounds):
            for side in (socket, http, stock):
                await side.play_round(sizes.seconds)
        confirmed = sum(table.seq for table in socket.tables + http.tables)
        assert site.query("SELECT sum(seq) FROM play_attempt") == [(confirmed,)]
    return [
        ("stock DRF view", str(stock)),
        ("moves over HTTP", str(http)),
        ("moves over the socket", str(socket)),
        ("socket / stock", Target(socket.rate / stock.rate, least=14)),
    ]


if __name__ == "__main__":
    run_on_each("Committed moves, {players} players on one web process", measure, Sizes())
