"""The base of every consumer."""

from contextlib import suppress
from typing import Any

from channels.consumer import AsyncConsumer
from django.utils.translation import gettext as _

from apps.core.refusals import NotFound, Refusal
from apps.core.server.asgi_middleware import send_refusal


class Socket(AsyncConsumer):
    """Handles one message at a time, without the channel and the tasks that Channels adds."""

    scope: Any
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
        raise NotFound(_("There is no socket at this address."))

    async def opened(self) -> None:
        pass

    async def received(self, body: bytes) -> None:
        pass

    def closed(self) -> None:
        pass
