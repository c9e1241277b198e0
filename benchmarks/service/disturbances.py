"""Heavy things that can happen on a site, each set off as a person or the clock would."""

import asyncio
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from uuid import UUID

from benchmarks.service.browser import FAILURES
from benchmarks.service.burst import open_home
from benchmarks.service.history import ADMIN, VETERAN, History, daily_id
from benchmarks.service.network import Network
from tests.stack.rig.players import sign_in
from tests.stack.rig.sites import Site

PASSWORD = "granite ridge at dawn"
# From closing to sealing.
EXTRA_TIME = timedelta(hours=1)


class Disturbance:
    unit: str

    def __init__(self, size: int) -> None:
        self.size = size
        self.failures: Counter[str] = Counter()

    def history(self) -> History:
        raise NotImplementedError

    async def get_ready(self, site: Site) -> None:
        self.site, self.port = site, site.webs[0].port

    async def set_off(self) -> None:
        """Returns once whoever caused it has their answer."""

    async def accompany(self) -> None:
        """What else people do, until this is cancelled."""

    def left(self) -> int:
        """How much of the work is still to do."""
        raise NotImplementedError

    def _count(self, rows: str) -> int:
        return int(self.site.query(f"SELECT count(*) FROM {rows}")[0][0])


class Burst(Disturbance):
    """Three bursts in a row, since one is over too soon for a p99."""

    unit, rounds = "home pages", 3

    def history(self) -> History:
        return History(1_000, days=5, awaited=self.size)

    async def get_ready(self, site: Site) -> None:
        await super().get_ready(site)
        self.accounts, self.opened = sign_in(site, self.history().awaited_names), 0
        await open_home(self.port, self.accounts[:5], at_once=False)

    async def set_off(self) -> None:
        for _ in range(self.rounds):
            self.failures += await open_home(self.port, self.accounts, at_once=True)
            self.opened += self.size

    def left(self) -> int:
        return self.rounds * self.size - self.opened


class Void(Disturbance):
    unit, challenge = "results withdrawn", UUID(daily_id("summit"))
    page = f"/admin/challenges/challenge/{challenge}/preview/"

    def history(self) -> History:
        # Staff have removed one result in 400.
        return History(self.size + self.size // 399 + 1)

    async def get_ready(self, site: Site) -> None:
        await super().get_ready(site)
        self.admin = Network(self.port, sign_in(site, [ADMIN])[0])
        await self.admin.get(self.page)

    async def set_off(self) -> None:
        reply = await self.admin.submit(self.page, do="void", reason="The cards were leaked.")
        assert reply.status == 302, reply.text

    def left(self) -> int:
        return self._count(f"standings_result WHERE challenge_id = '{self.challenge.hex}'")


class Deletion(Disturbance):
    unit, page = "rows deleted", "/account/delete/"

    def history(self) -> History:
        return History(1_000, days=5, veteran_games=self.size)

    async def get_ready(self, site: Site) -> None:
        await super().get_ready(site)
        [(self.id,)] = site.query(f"SELECT id FROM accounts_user WHERE username = '{VETERAN}'")
        self.veteran = Network(self.port, sign_in(site, [VETERAN], PASSWORD)[0])
        await self.veteran.get(self.page)

    async def set_off(self) -> None:
        reply = await self.veteran.submit(self.page, password=PASSWORD)
        assert reply.status == 302, reply.text

    def left(self) -> int:
        owned = [f"{table} WHERE user_id" for table in ("play_attempt", "standings_result")]
        return sum(
            self._count(f"{rows} = {self.id}") for rows in [*owned, "accounts_user WHERE id"]
        )


class Sealing(Disturbance):
    """Meanwhile, four visitors a second open the home page and that deal's board."""

    unit, challenge = "games ended", UUID(daily_id("summit", 1))

    def history(self) -> History:
        return History(1_000, days=5, awaited=20, abandoned=self.size)

    async def get_ready(self, site: Site) -> None:
        await super().get_ready(site)
        accounts = enumerate(sign_in(site, self.history().awaited_names))
        self.visitors = [Network(self.port, account, number) for number, account in accounts]
        await self._look(self.visitors[0])

    async def set_off(self) -> None:
        await asyncio.to_thread(self._close_an_hour_ago)

    async def accompany(self) -> None:
        async with asyncio.TaskGroup() as visits:
            for visitor in cycle(self.visitors):
                visits.create_task(self._look(visitor))
                await asyncio.sleep(0.25)

    def left(self) -> int:
        running = f"challenge_id = '{self.challenge.hex}' AND ended_at IS NULL"
        return self._count(f"play_attempt WHERE {running}")

    def _close_an_hour_ago(self) -> None:
        closed = (datetime.now(UTC) - EXTRA_TIME).isoformat(" ")
        with closing(self.site.connect()) as database:
            if "DATABASE_URL" not in self.site.environment:
                closed = closed.removesuffix("+00:00")
            database.execute(
                f"UPDATE challenges_challenge SET closes_at = '{closed}' "
                f"WHERE id = '{self.challenge.hex}'"
            )
            database.commit()

    async def _look(self, visitor: Network) -> None:
        try:
            await visitor.get("/")
            await visitor.get(f"/challenges/{self.challenge}/")
            async with await visitor.socket(
                f"/ws/challenges/{self.challenge}/leaderboard/"
            ) as board:
                await board.recv()
                await asyncio.sleep(2)
        except FAILURES as failure:
            self.failures[repr(failure)] += 1
