import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from apps.challenges.models import Challenge
from apps.core.relay import Feed, Snapshot, Viewer
from apps.core.sockets import on_thread
from apps.standings.boards import Leaderboard, topic_of


@dataclass(frozen=True)
class BoardFeed(Feed):
    challenge_id: UUID

    @property
    def topic(self) -> str:
        return topic_of(self.challenge_id)

    def version(self) -> int:
        return self._board().version

    def snapshot(self) -> Snapshot:
        board = self._board()
        return Snapshot(board.version, json.dumps(board.document(), separators=(",", ":")))

    def _board(self) -> Leaderboard:
        return Leaderboard(Challenge.objects.find(self.challenge_id))


class BoardSocket(Viewer):
    async def admit(self, **route: Any) -> None:
        self.feed = BoardFeed(route["id"])
        self.version_at_entry = await on_thread(self.feed.version)
