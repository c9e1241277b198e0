from contextlib import AsyncExitStack
from itertools import product
from statistics import median

from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from benchmarks.service.clients import Table
from benchmarks.service.measures import (
    UNDER_LOAD,
    Rows,
    Target,
    ms,
    new_challenge,
    p99,
    play,
    run,
    seat,
)
from benchmarks.solver.service import random_line
from tests.stack.rig.sites import Embedded, Site

PLAYERS, PAUSE, SECONDS = 16, 0.05, 4
ROUNDS, REVIEWS, SLICE_SECONDS = 2, 100, 0.25
LOBBIES_EACH = 3
REVIEWS_LEFT = "SELECT id FROM reviews_analysis WHERE answer IS NULL LIMIT 1"
DEALS_LEFT = "SELECT 1 WHERE (SELECT count(*) FROM deal_pool_deal WHERE choice = '') < 480"


async def ask_for_reviews(table: Table, game: str) -> None:
    routes = []
    for seed in map(str, range(REVIEWS)):
        moves = random_line(game, shuffled(game, seed))[:80]
        attempt = await table.http.ask("attempts/", {"game": game, "seed": seed, "moves": moves})
        routes.append(f"attempts/{attempt['id']}/")
        await table.http.ask(f"{routes[-1]}resign/", {})
    for route in routes:
        await table.http.ask(f"{route}review/", {})


async def open_lobbies(tables: list[Table], game: str) -> None:
    """For 480 rounds, whose deals the worker then makes."""
    for table in tables * LOBBIES_EACH:
        await table.http.ask("races/", {"game": game, "rounds": 10})


async def play_while_it_solves(site: Site, players: list[Table], work_left: str) -> list[float]:
    """A slice of time counts only if the worker still has work at its end."""
    counted: list[float] = []
    for _ in range(int(SECONDS / SLICE_SECONDS)):
        times = await play(players, SLICE_SECONDS, PAUSE)
        if not site.query(work_left):
            break
        counted += times
    return counted


async def measure() -> Rows:
    rows: Rows = []
    for game, work in product(GAMES, ("reviewing", "dealing")):
        idle, busy = list[float](), list[float]()
        for _ in range(ROUNDS):
            # A new site each time, so that no work is left over for the idle half.
            async with AsyncExitStack() as stack:
                site = stack.enter_context(Embedded(**UNDER_LOAD))
                site.wait_for_deals()
                players = await seat(stack, site, new_challenge(site), PLAYERS)
                idle += await play(players, SECONDS, PAUSE)
                if work == "reviewing":
                    await ask_for_reviews(players[0], game)
                    busy += await play_while_it_solves(site, players, REVIEWS_LEFT)
                else:
                    await open_lobbies(players, game)
                    busy += await play_while_it_solves(site, players, DEALS_LEFT)
        for case, times in (("idle", idle), (f"{work} {game}", busy)):
            figures = f"median {ms(median(times))}, p99 {ms(p99(times))}"
            rows.append((case, f"{figures}, of {len(times):,} moves"))
        rows.append((f"p99, {work} / idle", Target(p99(busy) / p99(idle), most=3)))
    return rows


if __name__ == "__main__":
    run("Move time in the embedded mode, while its worker solves", measure)
