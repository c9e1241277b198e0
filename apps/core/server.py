"""Uvicorn, set up for many small sockets."""

import asyncio
import socket

import uvicorn
from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from apps.core.limits import MAX_BODY_BYTES

SEND_BUFFER_BYTES = 64 * 1024


class DropsSlowReaders(WebSocketsSansIOProtocol):
    """Cuts off a client that stops reading, so that no send ever waits. It can reconnect."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Left alone, the kernel would hold megabytes for each such client first.
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def pause_writing(self) -> None:
        self.transport.abort()


def build_server(host: str, port: int) -> uvicorn.Server:
    config = uvicorn.Config(
        "config.asgi:application",
        host=host,
        port=port,
        lifespan="on",
        ws=DropsSlowReaders,
        ws_max_size=MAX_BODY_BYTES,
        # Compressing for each viewer triples the time and memory of a broadcast.
        ws_per_message_deflate=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
