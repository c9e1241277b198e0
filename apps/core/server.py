"""Uvicorn, set up for many small sockets."""

import asyncio
import socket
from functools import lru_cache
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from apps.core import metrics
from apps.core.limits import MAX_BODY_BYTES

SEND_BUFFER_BYTES = 32 * 1024


@lru_cache(maxsize=64)
def _frame(text: str) -> bytes:
    """Uncompressed, a frame is the same for every client, so a broadcast builds it once."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class NeverWaits(WebSocketsSansIOProtocol):
    """Sends at once, and cuts off a client that has stopped reading. It can reconnect."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Left alone, the kernel would hold megabytes for each such client first.
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        self.transport.set_write_buffer_limits(SEND_BUFFER_BYTES)

    async def send(self, message: Any) -> None:
        if not self.writable.is_set():
            metrics.SLOW_READERS.inc()
            self.transport.abort()
            self.writable.set()
            raise ClientDisconnected
        if "text" in message and self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(_frame(message["text"]))
        else:
            await super().send(message)


def build_server(host: str, port: int) -> uvicorn.Server:
    config = uvicorn.Config(
        "config.asgi:application",
        host=host,
        port=port,
        lifespan="on",
        ws=NeverWaits,
        ws_max_size=MAX_BODY_BYTES,
        # Compressing for each viewer triples the time and memory of a broadcast.
        ws_per_message_deflate=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        log_config=None,
        access_log=False,
        # Longer than a proxy keeps an idle connection, so that it never reuses a closing one.
        timeout_keep_alive=75,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
