"""A racer's browser: the race's page, its socket, and the table.

tests/browser/test_simulated_browser.py holds it to what Chromium does.
"""

import asyncio
import json
import sys
import time
from functools import lru_cache
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.service.browser import Browser
from benchmarks.service.games import choose
from benchmarks.service.network import Failed
from tests.stack.rig.players import Document

PING_SECONDS = 5

# Most messages are the same for a whole race.
_parsed = lru_cache(16)(json.loads)


class RacingBrowser(Browser):
    """Times are those of `time.perf_counter`."""

    socket_query = "?brief"
    # The race in the last whole message.
    race: Document
    dealt_at: float
    attempt: Document
    # The table's socket, once it has sent its first message.
    opening: asyncio.Task[ClientConnection]

    async def open_free_deal(self) -> None:
        await self._open("/play/summit/")
        self._sit_down(await self.api("attempts/", {"game": "summit"}))
        await self.opening

    async def enter(self, race_id: str, *, as_host: bool) -> None:
        """Returns once the lobby is live. The browser then races by itself until `finished`."""
        self.route, self.race = f"races/{race_id}/", {}
        # Each message with its time, left unparsed since a crowd hears hundreds a second.
        self.heard: list[tuple[float, str]] = []
        self.greeted, self.finished = asyncio.Event(), asyncio.Event()
        await self._open(f"/{self.route}")
        if not as_host:
            await self._follow_until_greeted()
            await self._pause(self.pace.page)
            await self.network.submit(f"/{self.route}")
            await self._open(f"/{self.route}")
        await self._follow_until_greeted()

    async def play(self) -> None:
        """Looks at the new cards, and then plays until the game ends."""
        id = self.attempt["id"]
        log = self.ledger.confirmed[id] = []
        self.ledger.scores[id] = 0
        # Each new score, with the time at which its move was sent.
        self.scored: list[tuple[float, int]] = []
        await self._pause(self.pace.page)
        while not self.attempt["over"]:
            move, score = choose(self.attempt["legal"], self.chance), self.attempt["view"]["score"]
            batch, began = {"seq": self.attempt["seq"], "moves": [move]}, time.perf_counter()
            reply = await self._send(batch)
            self._time_move(began)
            if "error" in reply:
                if reply["error"]["code"] != "finished":
                    raise Failed(f"{reply['error']['code']} for a move")
                break
            log.append(move)
            self.attempt, self.ledger.scores[id] = reply, reply["view"]["score"]
            if reply["view"]["score"] > score:
                self.scored.append((began, reply["view"]["score"]))
            if not reply["over"]:
                await self._pause(self.pace.move)
        await (await self.opening).close()

    def _sit_down(self, attempt: Document) -> None:
        self.attempt, self.opening = attempt, asyncio.create_task(self._greeted_socket(attempt))

    async def _greeted_socket(self, attempt: Document) -> ClientConnection:
        socket = await self.network.socket(f"/ws/attempts/{attempt['id']}/")
        await socket.recv()
        return socket

    async def _send(self, batch: Document) -> Any:
        """As the table does: by HTTP until its socket has greeted it."""
        if not self.opening.done():
            return await self.api(f"attempts/{self.attempt['id']}/moves/", batch)
        await self.network.send(self.opening.result(), batch)
        return json.loads(await self.opening.result().recv())

    async def _follow_until_greeted(self) -> None:
        self.greeted.clear()
        self.in_background(self._follow())
        await asyncio.wait_for(self.greeted.wait(), 60)

    async def _follow(self) -> None:
        async with await self.network.socket(f"/ws/{self.route}{self.socket_query}") as socket:
            self.in_background(self._keep_pinging(socket))
            async for message in socket:
                now, text = time.perf_counter(), sys.intern(str(message))
                if not text.startswith('{"pong"'):
                    self.heard.append((now, text))
                if text.startswith('{"id"'):
                    await self._show(_parsed(text), socket, now)
        raise Failed("a race's socket was closed")

    async def _show(self, race: Document, socket: ClientConnection, now: float) -> None:
        before, self.race = self.race, race
        if not self.greeted.is_set() or race["ends_at"] != before["ends_at"]:
            await self._ping(socket)
        self.greeted.set()
        if "deal" in race:
            self.dealt_at = now
            self._sit_down(race["deal"])
            self.in_background(self.play())
        if race["state"] == "finished" != before.get("state"):
            self.in_background(self._read_results())

    async def _read_results(self) -> None:
        try:
            if not self.attempt["over"]:
                self.attempt = await self.api(f"attempts/{self.attempt['id']}/")
            await self.network.get(f"/api/v1/{self.route}rounds/")
        finally:
            self.finished.set()

    async def _keep_pinging(self, socket: ClientConnection) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self._ping(socket)

    async def _ping(self, socket: ClientConnection) -> None:
        await self.network.send(socket, {"ping": int(time.time() * 1000)})
