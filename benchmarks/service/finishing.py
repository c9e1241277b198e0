"""The rate at which games finish on one board, against the same games spread over 32 boards.

Players who are one move from the end of Summit send it on sockets that are already open, 32 at a
time, to all the web processes. The two ways take turns, and every board's total is checked.
"""

import asyncio
import json
import time
from collections import Counter
from dataclasses import dataclass
from random import Random

from websockets.asyncio.client import ClientConnection

from benchmarks.service.games import SEEDS, games_of
from benchmarks.service.history import History
from benchmarks.service.measures import UNDER_LOAD, Rows, Target, run_on_each, settle
from tests.stack.rig.players import Account, open_socket
from tests.stack.rig.sites import Site

BOARDS, AT_ONCE = 32, 32


@dataclass(frozen=True)
class Sizes:
    games: int = 384
    rounds: int = 4


async def time_to_finish(site: Site, boards: list[str], logs: list[str]) -> float:
    """A game for each log, on the board beside it."""
    seats = site.call("tests.stack.rig.seeding.one_move_left", boards, logs)
    waiting: list[tuple[ClientConnection, str]] = []
    for number, ((name, session, id), log) in enumerate(zip(seats, logs, strict=True)):
        url, headers = site.webs[number % len(site.webs)].url, Account(name, session).headers()
        socket = await open_socket(url, f"attempts/{id}/", headers)
        last_move = {"seq": json.loads(await socket.recv())["seq"], "moves": log.split()[-1:]}
        waiting.append((socket, json.dumps(last_move)))
    queue = iter(waiting)

    async def keep_finishing() -> None:
        for socket, last_move in queue:
            await socket.send(last_move)
            reply = json.loads(await socket.recv())
            assert reply.get("over"), reply

    await settle(site)
    began = time.perf_counter()
    await asyncio.gather(*(keep_finishing() for _ in range(AT_ONCE)))
    seconds = time.perf_counter() - began
    await asyncio.gather(*(socket.close() for socket, _ in waiting))
    return seconds


async def measure(kind: type[Site], sizes: Sizes) -> Rows:
    with kind(prepare=History(players=0), **UNDER_LOAD) as site:
        one, *many = site.call(
            "tests.stack.rig.seeding.specials", "summit", SEEDS["summit"], 1 + BOARDS
        )
        ways, totals = {"one": [one], "many": many}, Counter[str]()
        seconds = dict.fromkeys(ways, 0.0)
        await time_to_finish(site, many, [games_of("summit")[0].log] * BOARDS)
        totals.update(many)
        for round in range(sizes.rounds):
            logs = [game.log for game in Random(round).choices(games_of("summit"), k=sizes.games)]
            for way in sorted(ways, reverse=round % 2 == 1):
                boards = [ways[way][number % len(ways[way])] for number in range(sizes.games)]
                seconds[way] += await time_to_finish(site, boards, logs)
                totals.update(boards)
        for id, total in totals.items():
            board = site.webs[0].get(f"/api/v1/challenges/{id}/leaderboard/").json()
            assert board["total"] == total

    games = sizes.games * sizes.rounds
    return [
        (f"over {BOARDS} boards", f"{games / seconds['many']:,.0f} a second"),
        ("on one board", f"{games / seconds['one']:,.0f} a second"),
        ("one / many", Target(seconds["many"] / seconds["one"], least=0.9)),
    ]


if __name__ == "__main__":
    run_on_each(f"Games finishing, {AT_ONCE} at a time", measure, Sizes())
