import asyncio
import multiprocessing
from contextlib import AsyncExitStack
from multiprocessing.connection import Connection
from statistics import median

import uvloop

from benchmarks.service.clients import Audience, Table
from benchmarks.service.measures import UNDER_LOAD, Rows, ms, new_challenge, p99, play, run, seat
from tests.stack.rig.sites import Deployed

PLAYERS, PAUSE = 32, 0.1
VIEWERS, RESULTS_A_SECOND, SECONDS = 2_000, 20, 15


def watch(ports: list[int], route: str, pipe: Connection) -> None:
    """In a process of its own, so that its reading does not hold up the players' clocks."""

    async def until_asked() -> None:
        audience = Audience()
        for share, port in enumerate(ports, 1):
            await audience.gather(port, route, VIEWERS * share // len(ports))
        pipe.send("seated")
        await asyncio.to_thread(pipe.recv)
        pipe.send(audience.messages)

    uvloop.run(until_asked())


async def play_amid_results(players: list[Table], finishers: list[Table]) -> list[float]:
    async def finish(number: int, table: Table) -> None:
        await asyncio.sleep(number / RESULTS_A_SECOND)
        await table.resign()

    results = asyncio.gather(*(finish(*each) for each in enumerate(finishers)))
    times, _ = await asyncio.gather(play(players, SECONDS, PAUSE), results)
    return times


async def measure() -> Rows:
    async with AsyncExitStack() as stack:
        site = stack.enter_context(Deployed(**UNDER_LOAD))
        site.wait_for_deals()
        challenge_id, results = new_challenge(site), RESULTS_A_SECOND * SECONDS
        players = await seat(stack, site, challenge_id, PLAYERS, processes=2)
        finishers = await seat(stack, site, challenge_id, 2 * results, by_socket=False, processes=2)
        for table in finishers:
            await table.move()

        idle = await play(players, SECONDS / 2, PAUSE)
        alone = await play_amid_results(players, finishers[:results])
        pipe, their_end = multiprocessing.Pipe()
        ports = [web.port for web in site.webs]
        watching = (ports, f"challenges/{challenge_id}/leaderboard/", their_end)
        multiprocessing.get_context("spawn").Process(
            target=watch, args=watching, daemon=True
        ).start()
        their_end.close()
        await asyncio.to_thread(pipe.recv)
        watched = await play_amid_results(players, finishers[results:])
        pipe.send("done")
        updates = pipe.recv() / VIEWERS - 1

    cases = {"no results": idle, "no viewers": alone, f"{VIEWERS:,} viewers": watched}
    return [
        *((case, f"median {ms(median(t))}, p99 {ms(p99(t))}") for case, t in cases.items()),
        ("updates to each viewer", f"{updates:.0f} in {SECONDS} s"),
        ("p99, viewers / no viewers", f"{p99(watched) / p99(alone):.2f} x (the aim is 3)"),
    ]


if __name__ == "__main__":
    run(f"Move time on two web processes, amid {RESULTS_A_SECOND} results a second", measure)
