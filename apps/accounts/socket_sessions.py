"""A socket shows its cookie once, at the handshake. This notices when that session has ended."""

import random
import time
from collections.abc import Callable

from apps.accounts import sign_outs
from apps.accounts.players import Player, player_of_socket
from apps.core.relay import relay
from apps.core.server.asgi_middleware import Scope
from apps.core.server.threads import Pool

# In case an announcement is lost, or the session simply expires. Each look costs several moves.
RECHECK_SECONDS = 30


class SocketSession:
    def __init__(
        self, scope: Scope, player: Player, pool: Pool, on_doubt: Callable[[], None] = lambda: None
    ) -> None:
        """`on_doubt` is called when the user may have been signed out. Call `close` at the end."""
        self.scope, self.player, self.pool, self.on_doubt = scope, player, pool, on_doubt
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
        self.on_doubt()
