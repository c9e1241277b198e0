"""What holds on every socket that is opened with a token, whatever its consumer checks."""

from contextlib import suppress

from apps.accounts.bearers import offers_token, read_only_refusal
from apps.accounts.players import player_of_socket
from apps.accounts.socket_sessions import WatchedSession
from apps.core.refusals import Refusal
from apps.core.relay import Viewer
from apps.core.server import threads
from apps.core.server.asgi_middleware import (
    Application,
    Message,
    Receive,
    Scope,
    Send,
    header,
    send_refusal,
)
from apps.core.server.sockets import Socket


def admit_tokens(consumer: type[Socket]) -> Application:
    """A token that only reads opens only a `Viewer`. A socket closes when its token ends."""
    application: Application = consumer.as_asgi()
    # The bare class only says that there is no such socket.
    only_reads = consumer is Socket or issubclass(consumer, Viewer)

    async def admitted(scope: Scope, receive: Receive, send: Send) -> None:
        if not offers_token(header(scope, b"authorization")):
            return await application(scope, receive, send)
        try:
            player = await threads.FEEDS.run(player_of_socket, scope)
            if player.reads_only and not only_reads:
                raise read_only_refusal()
        except Refusal as refusal:
            return await send_refusal(scope, send, refusal)
        line = _Line(send)
        session = WatchedSession(scope, player, threads.FEEDS, line.close)
        try:
            return await application(scope, receive, line.send)
        finally:
            session.close()

    return admitted


class _Line:
    """Can be closed behind its consumer's back."""

    def __init__(self, send: Send) -> None:
        self.base_send, self.is_closed = send, False

    async def send(self, message: Message) -> None:
        if not self.is_closed:
            await self.base_send(message)

    async def close(self) -> None:
        self.is_closed = True
        with suppress(OSError, RuntimeError):  # It is closing already.
            await self.base_send({"type": "websocket.close", "code": 1008})
