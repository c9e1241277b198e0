import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass

from benchmarks.service.clients import Http, Table
from benchmarks.service.measures import (
    UNDER_LOAD,
    Rows,
    Target,
    cpu_seconds,
    ms,
    new_challenge,
    play,
    run,
    seat,
)
from tests.stack.rig.sites import ROOT, Deployed
from tests.support.servers import free_port

PLAYERS, ROUNDS, SECONDS = 32, 4, 2


@dataclass
class Side:
    pid: int
    tables: list[Table]
    moves: int = 0
    seconds: float = 0
    web_cpu: float = 0
    database_cpu: float = 0

    async def play_round(self, database_pid: int) -> None:
        self.web_cpu -= cpu_seconds(self.pid)
        self.database_cpu -= cpu_seconds(database_pid)
        began = time.perf_counter()
        self.moves += len(await play(self.tables, SECONDS))
        self.seconds += time.perf_counter() - began
        self.web_cpu += cpu_seconds(self.pid)
        self.database_cpu += cpu_seconds(database_pid)

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    def __str__(self) -> str:
        web, database = ms(self.web_cpu / self.moves), ms(self.database_cpu / self.moves)
        return f"{self.rate:,.0f} a second; CPU for each: {web} web, {database} PostgreSQL"


def start_stock_site(site: Deployed) -> tuple[int, int]:
    """On the same server as `serve` uses. Returns its process id and its port."""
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


async def measure() -> Rows:
    async with AsyncExitStack() as stack:
        site = stack.enter_context(Deployed(**UNDER_LOAD))
        web, challenge_id = site.webs[0], new_challenge(site)
        socket = Side(web.pid, await seat(stack, site, challenge_id, PLAYERS))
        http = Side(web.pid, await seat(stack, site, challenge_id, PLAYERS, by_socket=False))
        pid, port = start_stock_site(site)
        stock = Side(pid, await seat(stack, site, challenge_id, PLAYERS, by_socket=False))
        for table in stock.tables:
            table.http = await stack.enter_async_context(Http(port, table.account))

        for side in (socket, http, stock):
            await play(side.tables, 1)
        for _ in range(ROUNDS):
            for side in (socket, http, stock):
                await side.play_round(site.postgres.process.pid)
        confirmed = sum(table.seq for table in socket.tables + http.tables)
        assert site.query("SELECT sum(seq) FROM play_attempt") == [(confirmed,)]
    return [
        ("stock DRF view", str(stock)),
        ("moves over HTTP", str(http)),
        ("moves over the socket", str(socket)),
        ("socket / stock", Target(socket.rate / stock.rate, least=10)),
    ]


if __name__ == "__main__":
    run(f"Committed moves, {PLAYERS} players on one web process", measure)
