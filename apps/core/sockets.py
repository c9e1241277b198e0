"""The base of every consumer, and the threads on which consumers reach the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from channels.consumer import AsyncConsumer
from django.db import connection

from apps.core.gates import send_refusal
from apps.core.refusals import DATABASE_OUTAGES, NotFound, Refusal, Unavailable

T = TypeVar("T")

# Channels' own helper shares one thread among all consumers, so one slow query stalls them all.
_threads = ThreadPoolExecutor(max_workers=6, thread_name_prefix="socket")


async def on_thread(work: Callable[..., T], *args: Any) -> T:
    """Runs database work off the event loop. Each thread keeps its connection until it fails."""

    def guarded() -> T:
        try:
            return work(*args)
        except DATABASE_OUTAGES as error:
            connection.close()
            raise Unavailable from error

    return await asyncio.get_running_loop().run_in_executor(_threads, guarded)


class Socket(AsyncConsumer):
    """Handles one message at a time, without the channel and the tasks that Channels adds."""

    base_send: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        await receive()
        try:
            await self.admit(**scope["url_route"]["kwargs"])
        except Refusal as refusal:
            return await send_refusal(scope, send, refusal)
        try:
            with suppress(OSError):  # How ASGI says that the client has gone.
                await send({"type": "websocket.accept"})
                await self.opened()
                while (message := await receive())["type"] == "websocket.receive":
                    await self.received(message.get("bytes") or message.get("text", "").encode())
        finally:
            self.closed()
        return None

    async def send_text(self, text: str) -> None:
        await self.base_send({"type": "websocket.send", "text": text})

    async def admit(self, **route: Any) -> None:
        """Raises a refusal to turn the handshake down."""
        raise NotFound("There is no socket at this address.")

    async def opened(self) -> None:
        pass

    async def received(self, body: bytes) -> None:
        pass

    def closed(self) -> None:
        pass
