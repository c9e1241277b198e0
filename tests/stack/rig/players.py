"""Players who know only the public API, and who retry as the table does."""

import asyncio
import json
import random
import secrets
import ssl
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import httpx
from websockets import ConnectionClosed, InvalidMessage, InvalidStatus
from websockets.asyncio.client import ClientConnection, connect

from tests.stack.rig.sites import Site

Document = dict[str, Any]

PATIENCE_SECONDS = 90
# Making one costs more than a whole game.
_TLS = ssl.create_default_context()


@dataclass(frozen=True)
class Account:
    name: str
    session: str

    def headers(self) -> dict[str, str]:
        token = secrets.token_hex(16)
        return {"Cookie": f"sessionid={self.session}; csrftoken={token}", "X-CSRFToken": token}


def enrol(site: Site, count: int) -> list[Account]:
    return [Account(*made) for made in site.call("tests.stack.rig.seeding.accounts", count)]


def sign_in(site: Site, names: Sequence[str], password: str | None = None) -> list[Account]:
    """Of accounts that exist. Each is given the password, if there is one."""
    made = site.call("tests.stack.rig.seeding.sessions", list(names), password)
    return [Account(*each) for each in made]


@dataclass
class Ledger:
    """What the server has told the players."""

    confirmed: dict[str, list[str]] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    request_seconds: list[float] = field(default_factory=list)
    # From a game's end to its verdict, by mode.
    verdict_seconds: dict[str, list[float]] = field(default_factory=dict)
    # What was retried: "dropped" connections and "unavailable" answers. All else is a failure.
    setbacks: Counter[str] = field(default_factory=Counter)

    @property
    def moves(self) -> int:
        return len(self.seconds)


class Unavailable(Exception):
    pass


class Player:
    def __init__(
        self,
        urls: Sequence[str],
        headers: dict[str, str],
        ledger: Ledger,
        *,
        by_socket: bool = True,
    ) -> None:
        self.urls, self.headers, self.ledger = cycle(urls), headers, ledger
        self.url, self.by_socket = next(self.urls), by_socket
        self.http = httpx.AsyncClient(headers=headers, verify=_TLS, trust_env=False, timeout=30)
        self.socket: ClientConnection | None = None

    async def play(self, challenge_id: str, think: Callable[[], Awaitable[None]]) -> Document:
        """One ranked game of Summit, from start to finish."""
        try:
            attempt = await self.post(f"challenges/{challenge_id}/attempt/")
            log = self.ledger.confirmed[attempt["id"]] = []
            while not attempt["over"]:
                await think()
                move = random.choice([move for move in attempt["legal"] if move != "d"] or ["d"])
                began = time.perf_counter()
                attempt = await self._insist(self._move, attempt, move)
                self.ledger.seconds.append(time.perf_counter() - began)
                log.append(move)
                assert attempt["seq"] == len(log), attempt
            self.ledger.scores[attempt["id"]] = attempt["view"]["score"]
            return attempt
        finally:
            await self._hang_up()
            await self.http.aclose()

    async def post(self, route: str) -> Document:
        return await self._insist(self._post, route)

    async def _insist(self, request: Any, *args: Any) -> Document:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                try:
                    return dict(await request(*args))
                except Unavailable:
                    self.ledger.setbacks["unavailable"] += 1
                except (OSError, httpx.TransportError, ConnectionClosed, InvalidMessage):
                    self.ledger.setbacks["dropped"] += 1
                    await self._hang_up()
                    self.url = next(self.urls)
                await asyncio.sleep(0.2)

    async def _post(self, route: str, body: Document | None = None) -> Document:
        response = await self.http.post(f"{self.url}/api/v1/{route}", json=body or {})
        if response.status_code == 503:
            assert response.json()["error"]["code"] == "unavailable"
            assert response.headers["Retry-After"]
            raise Unavailable
        assert response.is_success, (response.status_code, response.text)
        return dict(response.json())

    async def _move(self, attempt: Document, move: str) -> Document:
        batch = {"seq": attempt["seq"], "moves": [move]}
        if not self.by_socket:
            return await self._post(f"attempts/{attempt['id']}/moves/", batch)
        if not self.socket:
            self.socket = await open_socket(self.url, f"attempts/{attempt['id']}/", self.headers)
            await self.socket.recv()
        await self.socket.send(json.dumps(batch))
        reply = json.loads(await self.socket.recv())
        if error := reply.get("error"):
            assert error["code"] == "unavailable", reply
            raise Unavailable
        return dict(reply)

    async def _hang_up(self) -> None:
        if self.socket:
            await self.socket.close()
            self.socket = None


async def open_socket(
    url: str, route: str, headers: dict[str, str] | None = None
) -> ClientConnection:
    address = f"{url.replace('http', 'ws')}/ws/{route}"
    try:
        return await connect(address, additional_headers=headers, proxy=None, open_timeout=60)
    except InvalidStatus as refusal:
        if refusal.response.status_code == 503:
            raise Unavailable from None
        raise


class Viewer:
    """Watches a board, and comes back when it is dropped."""

    def __init__(self, url: str, challenge_id: str, headers: dict[str, str] | None = None) -> None:
        self.url, self.route = url, f"challenges/{challenge_id}/leaderboard/"
        self.headers = headers
        self.board: Document = {}
        self.connections = 0

    async def watch(self) -> None:
        while True:
            try:
                async with await open_socket(self.url, self.route, self.headers) as socket:
                    self.connections += 1
                    async for message in socket:
                        self.board = json.loads(message)
            except (OSError, ConnectionClosed, InvalidMessage, Unavailable):
                await asyncio.sleep(0.2)
