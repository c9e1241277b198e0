"""The one place where a private site refuses sockets, and closes those whose sign-in has ended."""

from contextlib import closing, suppress

from django.conf import settings

from apps.accounts.players import player_of_socket
from apps.accounts.socket_sessions import WatchedSession
from apps.core.refusals import Refusal
from apps.core.server import threads
from apps.core.server.asgi_middleware import (
    Application,
    Message,
    Receive,
    Scope,
    Send,
    send_refusal,
)
from apps.gate.refusal import private_site


def keep_out_strangers(application: Application) -> Application:
    async def gate(scope: Scope, receive: Receive, send: Send) -> None:
        if not settings.PRIVATE:
            return await application(scope, receive, send)
        try:
            player = await threads.TABLES.run(player_of_socket, scope)
            if player.user_id is None:
                raise private_site()
        except Refusal as refusal:
            return await send_refusal(scope, send, refusal)
        line = _Line(send)
        with closing(WatchedSession(scope, player, threads.TABLES, line.cut)), suppress(OSError):
            await application(scope, receive, line.send)
        return None

    return gate


class _Line:
    """Once it is cut, a consumer finds that its client has gone, whatever it was doing."""

    def __init__(self, send: Send) -> None:
        self._send, self.is_cut = send, False

    async def send(self, message: Message) -> None:
        if self.is_cut:
            raise ConnectionAbortedError
        await self._send(message)

    async def cut(self) -> None:
        self.is_cut = True
        # RuntimeError: the consumer has closed it first.
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": 1008})
