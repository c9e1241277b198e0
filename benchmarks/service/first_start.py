import asyncio
import time
from tempfile import TemporaryDirectory
from typing import Any

from apps.engine.games import GAMES
from benchmarks.service.measures import Rows, Target, run
from tests.stack.rig.sites import Embedded

POOLED = "SELECT 1 FROM deal_pool_deal GROUP BY game HAVING count(*) >= 10"


async def measure() -> Rows:
    with TemporaryDirectory() as empty:
        cold: dict[str, Any] = {"NUMBA_CACHE_DIR": empty}
        began = time.perf_counter()
        with Embedded(**cold) as site:
            first, web = time.perf_counter() - began, site.webs[0]
            while len(site.query(POOLED)) < len(GAMES):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            pooled = time.perf_counter() - began - first
            web.stop()
            began = time.perf_counter()
            web.start()
            web.wait()
            second = time.perf_counter() - began
    return [
        ("empty data folder, nothing compiled", Target(first, "s", most=30)),
        ("then, until ten rounds of each game can start", f"{pooled:.2f} s"),
        ("the next start", f"{second:.2f} s"),
    ]


if __name__ == "__main__":
    run("From `daily-summit serve` until /healthz answers", measure)
