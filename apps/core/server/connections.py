"""Uvicorn's protocols, changed so that no client can hold a connection or its memory for good."""

import asyncio
import socket
from functools import lru_cache, partial
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from apps.core import limits
from apps.core.monitoring import metrics
from apps.core.server.entrance import entrance_of

SEND_BUFFER_BYTES = 32 * 1024
# An ASGI extension of our own. It spares a broadcast three coroutines for each viewer.
SEND_NOW = "daily_summit.send_now"


class BoundedHttp(HttpToolsProtocol):
    """Drops a client that is too slow to send a request or to read its reply."""

    sending: asyncio.TimerHandle | None = None
    reading: asyncio.TimerHandle | None = None
    header_bytes = 0
    body_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.sending = self._drop_later()

    def data_received(self, data: bytes) -> None:
        entrance = entrance_of(self.loop)
        if entrance.admits_now():
            self._read(data)
        else:
            self.transport.pause_reading()
            entrance.line.append(partial(self._read_after_waiting, data))

    def _read_after_waiting(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self._read(data)

    def _read(self, data: bytes) -> None:
        self.sending = self.sending or self._drop_later()
        self.header_bytes += len(data)
        super().data_received(data)
        if self.header_bytes > limits.MAX_HEADER_BYTES:
            self.send_400_response(f"Headers are at most {limits.MAX_HEADER_BYTES // 1024} KiB.")

    def on_headers_complete(self) -> None:
        self.header_bytes = self.body_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.header_bytes = 0
        self.body_bytes += len(body)
        # A body that is let past the usual limit need come no faster than a usual one.
        if self.body_bytes >= limits.MAX_BODY_BYTES and not self.cycle.response_complete:
            self.body_bytes -= limits.MAX_BODY_BYTES
            _cancelled(self.sending)
            self.sending = self._drop_later()
        super().on_body(body)

    def on_message_complete(self) -> None:
        # After an early reply, uvicorn no longer times the idle connection. So this goes on.
        if self.cycle and not self.cycle.response_complete:
            self.sending = _cancelled(self.sending)
        super().on_message_complete()

    def pause_writing(self) -> None:
        self.reading = self._drop_later()
        super().pause_writing()

    def resume_writing(self) -> None:
        self.reading = _cancelled(self.reading)
        super().resume_writing()

    def handle_websocket_upgrade(self) -> None:
        self.sending, self.reading = _cancelled(self.sending), _cancelled(self.reading)
        super().handle_websocket_upgrade()

    def connection_lost(self, exc: Exception | None) -> None:
        self.sending, self.reading = _cancelled(self.sending), _cancelled(self.reading)
        super().connection_lost(exc)

    def _drop_later(self) -> asyncio.TimerHandle:
        return self.loop.call_later(limits.MAX_STALL_SECONDS, self.transport.abort)


def _cancelled(timer: asyncio.TimerHandle | None) -> asyncio.TimerHandle | None:
    if timer:
        timer.cancel()
    return None


@lru_cache(maxsize=1_000)
def _frame(text: str) -> bytes:
    """Uncompressed, a frame is the same for every client, so a broadcast builds it once."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class NonBlockingWebSocket(WebSocketsSansIOProtocol):
    """Sends at once, and cuts off a client that has stopped reading. It can reconnect."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Left alone, the kernel would hold megabytes for each such client first.
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        self.transport.set_write_buffer_limits(SEND_BUFFER_BYTES)

    async def run_asgi(self) -> None:
        extensions: Any = self.scope["extensions"]
        extensions[SEND_NOW] = self.send_now
        await super().run_asgi()

    def send_now(self, text: str) -> bool:
        """False if that needs more care, which `send` takes."""
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        if is_sent := is_open and self.writable.is_set():
            self.transport.write(_frame(text))
        return is_sent

    async def send(self, message: Any) -> None:
        if not self.writable.is_set():
            metrics.SLOW_READERS.inc()
            self.transport.abort()
            self.writable.set()
            raise ClientDisconnected
        if not ("text" in message and self.send_now(message["text"])):
            await super().send(message)
