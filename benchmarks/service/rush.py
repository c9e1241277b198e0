import asyncio
import random
import time
from ipaddress import ip_address
from statistics import median

from benchmarks.service.measures import Rows, Target, cpu_seconds, ms, p99, run
from tests.stack.rig.players import Account, Ledger, Player, Viewer, enrol
from tests.stack.rig.recount import check_stored, lines_of, shows, true_board
from tests.stack.rig.sites import Deployed

PLAYERS, ARRIVAL_SECONDS, SECONDS_A_MOVE = 1_000, 30, 2
# Only a label in a header, from the range set aside for benchmarks.
FIRST_ADDRESS = ip_address("198.18.0.1")


async def think() -> None:
    await asyncio.sleep(SECONDS_A_MOVE * random.uniform(0.5, 1.5))


async def measure() -> Rows:
    # Limits and request logs are on, and the players come as if through a proxy.
    with Deployed(DAILY_SUMMIT_PROXIES="127.0.0.1") as site:
        ledger, challenge_id = Ledger(), site.today()["id"]
        viewers: list[Viewer] = []
        watching = []

        async def take_part(number: int, account: Account) -> None:
            await asyncio.sleep(ARRIVAL_SECONDS * number / PLAYERS)
            url = site.webs[number % 2].url
            headers = account.headers() | {"X-Forwarded-For": str(FIRST_ADDRESS + number)}
            await Player([url], headers, ledger).play(challenge_id, think)
            viewers.append(Viewer(url, challenge_id, headers))
            watching.append(asyncio.create_task(viewers[-1].watch()))

        accounts, began = enrol(site, PLAYERS), time.perf_counter()
        servers = {"web": [web.pid for web in site.webs], "PostgreSQL": [site.postgres.process.pid]}
        before = {name: sum(map(cpu_seconds, pids)) for name, pids in servers.items()}
        await asyncio.gather(*(take_part(*each) for each in enumerate(accounts)))
        seconds = time.perf_counter() - began
        used = {name: sum(map(cpu_seconds, pids)) - before[name] for name, pids in servers.items()}

        truth = true_board(site, challenge_id)
        async with asyncio.timeout(10):
            while not all(shows(viewer.board, truth) for viewer in viewers):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        for task in watching:
            task.cancel()
        pages = [
            site.webs[0].get(f"/api/v1/challenges/{challenge_id}/leaderboard/?page={page + 1}")
            for page in range(PLAYERS // 50)
        ]
        assert [line for page in pages for line in lines_of(page.json())] == truth
        assert len(truth) == PLAYERS
        check_stored(site, ledger)
        [(size,)] = site.query(
            "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables "
            "WHERE relname IN ('play_attempt', 'standings_result')"
        )

    errors = ledger.setbacks.total() + sum(viewer.connections - 1 for viewer in viewers)
    return [
        ("played", f"{ledger.moves:,} moves in {seconds:.0f} s"),
        ("move time", f"median {ms(median(ledger.seconds))}, p99 {ms(p99(ledger.seconds))}"),
        *((f"{name} CPU for a player", ms(cpu / PLAYERS)) for name, cpu in used.items()),
        ("stored for a game", f"{size / PLAYERS:,.0f} bytes"),
        ("errors", Target(errors, "retries", most=0)),
        ("board", "every page, and every viewer's last message, equals the recount"),
    ]


if __name__ == "__main__":
    run(f"A rush of {PLAYERS:,} players on two web processes", measure)
