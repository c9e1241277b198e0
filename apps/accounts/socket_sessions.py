"""A socket shows its cookie or token once, at the handshake. This notices when that has ended."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from apps.accounts import sign_outs
from apps.accounts.players import Player, player_of_socket
from apps.core.refusals import Forbidden, Unavailable
from apps.core.relay import relay
from apps.core.server.asgi_middleware import Application, Message, Receive, Scope, Send
from apps.core.server.threads import TABLES, Pool

# In case an announcement is lost, or the session simply expires. Each look costs several moves.
RECHECK_SECONDS = 30


class SocketSession:
    def __init__(self, scope: Scope, player: Player, pool: Pool) -> None:
        """Call `close` at the end."""
        self.scope, self.player, self.pool = scope, player, pool
        # A round's sockets all open at once, and must not all look again at once.
        self.recheck_at = time.monotonic() + RECHECK_SECONDS * random.uniform(0.25, 1)
        self.topic = sign_outs.topic_of(player.user_id) if player.user_id else None
        if self.topic:
            relay.listen(self.topic, self._doubt)

    async def is_current(self) -> bool:
        if time.monotonic() < self.recheck_at:
            return True
        # Set first, so that a doubt which comes during the look is not forgotten.
        self.recheck_at, is_same = time.monotonic() + RECHECK_SECONDS, False
        try:
            with suppress(Forbidden):
                is_same = await self.pool.run(player_of_socket, self.scope) == self.player
        finally:
            if not is_same:
                self.recheck_at = 0
        return is_same

    def close(self) -> None:
        if self.topic:
            relay.stop_listening(self.topic, self._doubt)

    def _doubt(self) -> None:
        self.recheck_at = 0


class WatchedSession(SocketSession):
    """For a socket that may never be sent anything, and so cannot wait for a message to look."""

    def __init__(
        self,
        scope: Scope,
        player: Player,
        pool: Pool,
        on_end: Callable[[], Awaitable[None]],
        after_each_look: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        super().__init__(scope, player, pool)
        self.on_end, self.after_each_look = on_end, after_each_look
        self.woken = asyncio.Event()
        self.watching = asyncio.create_task(self._watch())

    def look_now(self) -> None:
        self.woken.set()

    def close(self) -> None:
        self.watching.cancel()
        super().close()

    def _doubt(self) -> None:
        super()._doubt()
        self.look_now()

    async def _watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.woken.wait(), RECHECK_SECONDS)
            self.woken.clear()
            with suppress(Unavailable):
                if not await self.is_current():
                    return await self.on_end()
                if self.after_each_look:
                    await self.after_each_look()


async def run_while_current(
    application: Application, scope: Scope, receive: Receive, send: Send, player: Player
) -> None:
    """Closes the socket once the player's session or token ends, whatever its consumer checks."""
    line = _Line(send)
    with closing(WatchedSession(scope, player, TABLES, line.cut)), suppress(OSError):
        await application(scope, receive, line.send)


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
