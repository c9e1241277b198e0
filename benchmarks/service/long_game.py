from contextlib import AsyncExitStack
from statistics import median

from benchmarks.service.clients import Table
from benchmarks.service.measures import UNDER_LOAD, Rows, Target, ms, new_challenge, run, seat
from tests.stack.rig.sites import Deployed

GAMES, EARLY, LATE = 20, 10, 1_500
# The moves timed are the six either side of each mark.
AROUND = 6


async def skip_to(table: Table, mark: int) -> None:
    while (left := mark - AROUND - table.seq) > 1:
        await table.move(min(left - 1, 200))
    await table.move()


async def measure() -> Rows:
    rows: Rows = []
    async with AsyncExitStack() as stack:
        site = stack.enter_context(Deployed(**UNDER_LOAD))
        site.wait_for_deals()
        challenge_id = new_challenge(site)
        for way, by_socket in (("socket", True), ("HTTP", False)):
            tables = await seat(stack, site, challenge_id, 2 * GAMES, by_socket=by_socket)
            early, late = [], []
            for young, old in zip(tables[::2], tables[1::2], strict=True):
                await skip_to(young, EARLY)
                await skip_to(old, LATE)
                for _ in range(2 * AROUND):
                    early.append(await young.move())
                    late.append(await old.move())
            rows += [
                (f"{way}: move {EARLY}", ms(median(early))),
                (f"{way}: move {LATE:,}", ms(median(late))),
                (f"{way}: late / early", Target(median(late) / median(early), most=1.5)),
            ]
    return rows


if __name__ == "__main__":
    run("A move in a long game (median)", measure)
