"""Games that go on in the background while a test breaks things."""

import asyncio
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.stack.rig.players import Ledger, Player, Viewer, enrol
from tests.stack.rig.recount import check_stored, shows, true_board
from tests.support.waiting import eventually

SEATS = 6
# Each game needs a new account, and takes two seconds or more. These last over two minutes.
ENOUGH_ACCOUNTS = 400

_spare_accounts = defaultdict(list)


class Crowd:
    """Leaving the block finishes the games under way, and then checks that nothing was lost."""

    def __init__(self, site):
        self.site, self.ledger = site, Ledger()
        self.urls = [web.url for web in site.webs]
        self.accounts = _spare_accounts[site]
        if len(self.accounts) < ENOUGH_ACCOUNTS:
            self.accounts += enrol(site, ENOUGH_ACCOUNTS + 200)
        self.challenge_id = site.today()["id"]
        self.viewers = [Viewer(url, self.challenge_id) for url in self.urls]
        self.games = [0] * SEATS
        self.is_leaving = self.is_held = False
        self.seats_held = set()

    def __enter__(self):
        self.thread = ThreadPoolExecutor(1)
        self.loop = asyncio.new_event_loop()
        self.thread.submit(self.loop.run_forever)
        self.seats = [self._start(self._sit(seat)) for seat in range(SEATS)]
        for viewer in self.viewers:
            self._start(viewer.watch())
        return self

    def __exit__(self, failure, *_):
        self.is_leaving = True
        try:
            if not failure:
                self._check()
        finally:
            self._start(self._disperse()).result()
            self.loop.call_soon_threadsafe(self.loop.stop)
            self.thread.shutdown()
            self.loop.close()

    def plays_on(self):
        """Returns once every seat has finished a game, and every viewer has seen a new result."""
        games, totals = list(self.games), [viewer.board.get("total", 0) for viewer in self.viewers]
        self.wait_for(lambda: all(now > then for now, then in zip(self.games, games, strict=True)))
        for viewer, total in zip(self.viewers, totals, strict=True):
            self.wait_for(lambda v=viewer, t=total: v.board.get("total", 0) > t)

    @contextmanager
    def held_in_mid_game(self):
        """Every seat waits before its next move. Afterwards each finishes that game, and leaves."""
        self.is_held = True
        self.wait_for(lambda: len(self.seats_held) == SEATS)
        yield
        self.is_leaving, self.is_held = True, False

    def wait_for(self, condition):
        def holds():
            for seat in self.seats:
                if seat.done():
                    seat.result()
            return condition()

        eventually(holds, 120)

    def _start(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    async def _sit(self, seat):
        urls = self.urls[seat % 2 :] + self.urls[: seat % 2]
        while not self.is_leaving:
            player = Player(urls, self.accounts.pop().headers(), self.ledger, by_socket=seat > 1)
            await player.play(self.challenge_id, lambda: self._think(seat))
            self.games[seat] += 1

    async def _think(self, seat):
        await asyncio.sleep(0.05)
        while self.is_held:
            self.seats_held.add(seat)
            await asyncio.sleep(0.05)

    async def _disperse(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _check(self):
        for seat in self.seats:
            seat.result()
        check_stored(self.site, self.ledger)
        truth = true_board(self.site, self.challenge_id)
        for viewer in self.viewers:
            eventually(lambda viewer=viewer: shows(viewer.board, truth))
