"""The web process: its connections, threads and sockets, on uvicorn."""

import asyncio
from itertools import count

import uvicorn
from django.conf import settings

from apps.core.limits import MAX_BODY_BYTES
from apps.core.server.connections import BoundedHttp, NonBlockingWebSocket


class QuietServer(uvicorn.Server):
    async def main_loop(self) -> None:
        """Looks for a signal twice a second, and not ten times. Uvicorn counts in tenths."""
        for tenths in count(step=5):
            if await self.on_tick(tenths):
                return
            await asyncio.sleep(0.5)


def build_server(host: str, port: int) -> uvicorn.Server:
    config = uvicorn.Config(
        "config.asgi:application",
        host=host,
        port=port,
        lifespan="on",
        http=BoundedHttp,
        ws=NonBlockingWebSocket,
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
    return QuietServer(config)
