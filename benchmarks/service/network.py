"""What a browser does beneath its pages: kept connections, cookies, a cache and sockets."""

import asyncio
import gzip
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlencode

import brotli
from websockets.asyncio.client import ClientConnection, connect

from tests.stack.rig.players import Account, Document

# Only a label in a header, from the range set aside for benchmarks.
FIRST_ADDRESS = ip_address("198.18.0.1")
LANGUAGES = "en-GB,en;q=0.9"
UNPACKERS = {"gzip": gzip.decompress, "br": brotli.decompress}


class Failed(Exception):
    pass


@dataclass
class Traffic:
    """Of any number of browsers."""

    # Requests, sockets and what was said on them, each in a form that holds no id.
    sent: Counter[str] = field(default_factory=Counter)
    # In bytes, by "HTTP" and "socket".
    received: Counter[str] = field(default_factory=Counter)

    def note(self, what: str) -> str:
        what = re.sub(r"[0-9a-f]{8}-[0-9a-f-]{27}", "{id}", what)
        self.sent[what] += 1
        return what

    def note_message(self, message: Document) -> None:
        self.note(f"SEND {' '.join(sorted(message))}")


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        unpack = UNPACKERS.get(self.headers.get("content-encoding", ""), bytes)
        return str(unpack(self.body), "utf-8")


class Network:
    def __init__(
        self, port: int, account: Account, number: int = 0, traffic: Traffic | None = None
    ) -> None:
        self.port, self.origin = port, f"http://127.0.0.1:{port}"
        self.address, self.traffic = str(FIRST_ADDRESS + number), traffic or Traffic()
        self.cookies = {"sessionid": account.session}
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        # By path, with the time until which each is fresh.
        self.cache: dict[str, tuple[Response, float]] = {}

    def close(self) -> None:
        while self.idle:
            self.idle.pop()[1].close()

    async def get(self, path: str) -> Response:
        kind = "*/*" if path.startswith("/api/") else "text/html"
        return await self._request("GET", path, {"Accept": kind})

    async def post(self, path: str, body: object) -> Response:
        return await self._post(path, "application/json", json.dumps(body))

    async def submit(self, path: str, **fields: str) -> Response:
        return await self._post(path, "application/x-www-form-urlencoded", urlencode(fields))

    async def asset(self, path: str) -> Response:
        kept, fresh_until = self.cache.get(path, (None, 0))
        if kept and time.monotonic() < fresh_until:
            return kept
        condition = {"If-None-Match": kept.headers["etag"]} if kept else {}
        response = await self._request("GET", path, condition)
        response = kept if kept and response.status == 304 else response
        age = re.search(r"max-age=(\d+)", response.headers.get("cache-control", ""))
        self.cache[path] = response, time.monotonic() + int(age[1] if age else 0)
        return response

    async def socket(self, path: str) -> ClientConnection:
        self.traffic.note(f"SOCKET {path}")
        received = self.traffic.received

        class Counted(ClientConnection):
            def data_received(self, data: bytes) -> None:
                received["socket"] += len(data)
                super().data_received(data)

        return await connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers=self._identity() | {"Origin": self.origin},
            create_connection=Counted,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )

    async def send(self, socket: ClientConnection, message: Document) -> None:
        self.traffic.note_message(message)
        await socket.send(json.dumps(message))

    def _identity(self) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-Forwarded-For": self.address, "Accept-Language": LANGUAGES}

    async def _post(self, path: str, kind: str, body: str) -> Response:
        headers = {"Origin": self.origin, "X-CSRFToken": self.cookies["csrftoken"]}
        headers |= {"Content-Type": kind, "Content-Length": str(len(body))}
        return await self._request("POST", path, headers, body)

    async def _request(
        self, method: str, path: str, headers: dict[str, str], body: str = ""
    ) -> Response:
        what = self.traffic.note(f"{method} {path}")
        headers = headers | self._identity()
        headers |= {"Host": f"127.0.0.1:{self.port}", "Accept-Encoding": "gzip, deflate, br"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        response = await self._exchange(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        if response.status >= 400:
            raise Failed(f"{response.status} for {what}")
        return response

    async def _exchange(self, request: bytes) -> Response:
        is_reused = bool(self.idle)
        reader, writer = (
            self.idle.pop() if is_reused else await asyncio.open_connection("127.0.0.1", self.port)
        )
        try:
            writer.write(request)
            response = await self._read(reader)
        except BaseException as error:
            writer.close()
            # A server may close an idle connection. A browser then quietly takes another.
            if is_reused and isinstance(error, asyncio.IncompleteReadError | ConnectionError):
                return await self._exchange(request)
            raise
        self.idle.append((reader, writer))
        return response

    async def _read(self, reader: asyncio.StreamReader) -> Response:
        head = await reader.readuntil(b"\r\n\r\n")
        status_line, *lines = head.decode("latin-1").splitlines()[:-1]
        status, headers = int(status_line.split()[1]), dict[str, Any]()
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        body = b""
        if "transfer-encoding" in headers:
            while size := int(await reader.readline(), 16):
                body += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        elif status != 304:
            body = await reader.readexactly(int(headers["content-length"]))
        self.traffic.received["HTTP"] += len(head) + len(body)
        return Response(status, headers, body)
