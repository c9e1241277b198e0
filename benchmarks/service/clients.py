"""Clients that do as little as they can, since they share the machine with what they measure."""

import asyncio
import json
import time
from collections.abc import Sequence
from itertools import cycle
from typing import Any, Self, cast

from tests.stack.rig.players import Account, Document, open_socket

# Mount Sunflower, on a deal where this move turns up no card. So it can be undone, again and again.
SEED = "benchmark"
TO_AND_FRO = ("3-2", "u")


class Http:
    """One kept connection to the API."""

    def __init__(self, port: int, account: Account) -> None:
        self.port = port
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in account.headers().items())

    async def __aenter__(self) -> Self:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self.writer.close()

    async def ask(self, route: str, body: Document | None = None) -> Any:
        """A POST if there is a body."""
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        self.writer.write(
            f"{method} /api/v1/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}"
            f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.partition(b"content-length:")[2].split()[0])
        reply = await self.reader.readexactly(length)
        assert head.startswith(b"http/1.1 20"), (head, reply)
        return json.loads(reply)


class Table:
    """A player's ranked attempt at a challenge on `SEED`, over HTTP or the socket."""

    def __init__(self, port: int, account: Account, challenge_id: str, *, by_socket: bool) -> None:
        self.port, self.account, self.challenge_id = port, account, challenge_id
        self.by_socket = by_socket

    async def __aenter__(self) -> Self:
        self.http = await Http(self.port, self.account).__aenter__()
        attempt = await self.http.ask(f"challenges/{self.challenge_id}/attempt/", {})
        self.route, self.seq = f"attempts/{attempt['id']}/", attempt["seq"]
        if self.by_socket:
            url = f"http://127.0.0.1:{self.port}"
            self.socket = await open_socket(url, self.route, self.account.headers())
            await self.socket.recv()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.http.__aexit__()
        if self.by_socket:
            await self.socket.close()

    async def move(self, count: int = 1) -> float:
        """The seconds until the server confirmed it."""
        moves = [TO_AND_FRO[seq % 2] for seq in range(self.seq, self.seq + count)]
        batch, began = {"seq": self.seq, "moves": moves}, time.perf_counter()
        if self.by_socket:
            await self.socket.send(json.dumps(batch))
            reply = json.loads(await self.socket.recv())
        else:
            reply = await self.http.ask(f"{self.route}moves/", batch)
        assert reply.get("seq") == self.seq + count, reply.get("error", reply)
        self.seq += count
        return time.perf_counter() - began

    async def resign(self) -> None:
        await self.http.ask(f"{self.route}resign/", {})


class Audience:
    """Many viewers of one socket address, which only count the messages that reach them.

    Given results, each viewer follows one of them, as its player's browser does.
    """

    def __init__(self, results: Sequence[Document] = ()) -> None:
        self.requests = cycle([json.dumps(result).encode() for result in results] or [b""])
        self.messages_on_arrival = 2 if results else 1
        self.size = self.messages = 0
        self.latest = b""
        self.caught_up = asyncio.Event()
        self.awaited = 0

    async def gather(self, port: int, route: str, size: int) -> None:
        loop = asyncio.get_running_loop()
        while self.size < size:
            arrivals = min(100, size - self.size)
            self.size += arrivals
            self.expect(arrivals * self.messages_on_arrival)
            for _ in range(arrivals):
                await loop.create_connection(lambda: _Viewer(self, route), "127.0.0.1", port)
            await self.wait()

    def expect(self, messages: int) -> None:
        self.awaited = self.messages + messages
        self.caught_up.clear()

    async def wait(self) -> None:
        await asyncio.wait_for(self.caught_up.wait(), 60)

    def hear(self, message: bytes) -> None:
        self.messages, self.latest = self.messages + 1, message
        if self.messages == self.awaited:
            self.caught_up.set()


class _Viewer(asyncio.Protocol):
    """Reads frames by hand. A full client costs more than either server, and hides the gap."""

    def __init__(self, audience: Audience, route: str) -> None:
        self.audience, self.route = audience, route
        self.unread, self.is_open = b"", False
        self.request = next(audience.requests)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(
            f"GET /ws/{self.route} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )

    def data_received(self, data: bytes) -> None:
        data = self.unread + data
        if not self.is_open and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self.is_open = True
        while self.is_open and len(data) >= 2:
            start, length = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + length:
                break
            kind, payload, data = data[0], data[start : start + length], data[start + length :]
            if kind == 0x81:
                self.audience.hear(payload)
                if self.request:
                    self._send(0x81, self.request)
                    self.request = b""
            elif kind == 0x89:
                self._send(0x8A, payload)
        self.unread = data

    def _send(self, kind: int, payload: bytes) -> None:
        """A short frame, under a mask of zeros."""
        self.transport.write(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)
