import json
import time
from typing import Any

from apps.accounts.players import player_of_socket
from apps.core.refusals import Forbidden, Refusal
from apps.core.sockets import Socket, on_thread
from apps.play import lookup
from apps.play.replies import attempt_document, reply_to_moves

# How long a socket can outlive a sign-out or a new password. Each look costs several moves.
RECHECK_SECONDS = 30


class MoveSocket(Socket):
    """Keeps the attempt that it last saw, so that a move costs one write and no read.

    It uses no channel layer, so play outlives Redis.
    """

    async def admit(self, **route: Any) -> None:
        self.player = await on_thread(player_of_socket, self.scope)
        self.recheck_at = time.monotonic() + RECHECK_SECONDS
        self.attempt = await on_thread(lookup.owned, self.player, route["id"])

    async def opened(self) -> None:
        await self.send_text(json.dumps(attempt_document(self.attempt)))

    async def received(self, body: bytes) -> None:
        try:
            await self._recheck_session()
            reply = await on_thread(reply_to_moves, self.player, self.attempt, body)
        except Refusal as refusal:
            document = refusal.document()
        else:
            self.attempt, document = reply.attempt, reply.document()
        await self.send_text(json.dumps(document))

    async def _recheck_session(self) -> None:
        if time.monotonic() >= self.recheck_at:
            if await on_thread(player_of_socket, self.scope) != self.player:
                raise Forbidden("You have been signed out. Sign in again to go on.")
            self.recheck_at = time.monotonic() + RECHECK_SECONDS
