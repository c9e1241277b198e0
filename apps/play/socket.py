import json
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts.players import Player, player_of_socket
from apps.accounts.socket_sessions import SocketSession
from apps.core.refusals import Forbidden, Refusal
from apps.core.server import threads
from apps.core.server.sockets import Socket
from apps.play import lookup, position_cache
from apps.play.models import Attempt
from apps.play.replies import attempt_document, reply_to_moves_async
from apps.play.throttle import throttle_replay


class MoveSocket(Socket):
    """Keeps the attempt that it last saw, so that a move costs one write and no read.

    It uses no channel layer, so play outlives Redis.
    """

    player: Player
    attempt: Attempt

    async def admit(self, **route: Any) -> None:
        await threads.TABLES.run(self._find_attempt, route["id"])
        self.session = SocketSession(self.scope, self.player, threads.GAMES)

    async def opened(self) -> None:
        await self.send_text(json.dumps(attempt_document(self.attempt)))

    async def received(self, body: bytes) -> None:
        try:
            if not await self.session.is_current():
                raise Forbidden(_("You have been signed out. Sign in again to go on."))
            reply = await reply_to_moves_async(self.player, self.attempt, body)
            self.attempt, document = reply.attempt, reply.document()
        except Refusal as refusal:
            document = refusal.document()
        await self.send_text(json.dumps(document))

    def closed(self) -> None:
        self.session.close()

    def _find_attempt(self, attempt_id: UUID) -> None:
        self.player = player_of_socket(self.scope)
        self.attempt = lookup.owned(self.player, attempt_id)
        if self.attempt.over:
            throttle_replay(self.player)
        # Here, since a long replay on the event loop would hold up every socket.
        position_cache.playthrough_of(self.attempt)
