import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from apps.challenges.models import Challenge
from apps.core.refusals import Refusal
from apps.core.relay import Feed, Snapshot, Viewer, with_field
from apps.core.server import threads
from apps.core.web.bodies import parse_body
from apps.games.registry import GAMES
from apps.standings.arithmetic import Ranking
from apps.standings.boards import Leaderboard, topic_of, version_of
from apps.standings.company import PlayingFeed


@dataclass(frozen=True)
class BoardSnapshot(Snapshot):
    game: str = ""
    ranking: Ranking = field(default_factory=Ranking)
    # By sort key, for those on the board.
    texts: dict[int, str] = field(default_factory=dict)

    def text_with_place(self, followed: int) -> str:
        if text := self.texts.get(followed):
            return text
        rank, tied = self.ranking.rank_of(followed)
        text = with_field(self.text, "place", f'{{"rank":{rank},"tied":{tied}}}')
        if tied:
            self.texts[followed] = text
        return text


@dataclass(frozen=True)
class BoardFeed(Feed):
    challenge_id: UUID

    @property
    def topic(self) -> str:
        return topic_of(self.challenge_id)

    def version(self) -> int:
        return version_of(self.challenge_id)

    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        if self.version() == unless_version:
            return None
        board = Leaderboard(Challenge.objects.find(self.challenge_id))
        text = json.dumps(board.document(), separators=(",", ":"))
        return BoardSnapshot(
            board.version, text, game=board.challenge.game, ranking=board.ranking()
        )


class _SecondViewer(Viewer):
    """Follows one more feed on another viewer's socket."""

    version_at_entry = 0

    def __init__(self, first: Viewer, feed: Feed) -> None:
        self.scope, self.base_send, self.user_id = first.scope, first.base_send, first.user_id
        self.feed = feed


class BoardViewer(Viewer):
    """It sends nothing but boards, until the client asks for company too."""

    company: Sequence[Viewer] = ()

    def company_feeds(self) -> list[Feed]:
        return [PlayingFeed()]

    async def received(self, body: bytes) -> None:
        # Anything else is ignored, since clients may send what they like to keep a link alive.
        with suppress(Refusal):
            await self.hear(parse_body(body))

    async def hear(self, message: dict[str, Any]) -> None:
        if message.get("company") is True and not self.company:
            self.company = [_SecondViewer(self, feed) for feed in self.company_feeds()]
            for viewer in self.company:
                await viewer.opened()

    def closed(self) -> None:
        for viewer in self.company:
            viewer.closed()
        super().closed()


class BoardSocket(BoardViewer):
    """A viewer may name a result. Each message then says where it stands, at no cost in queries."""

    followed: tuple[int, int] | None = None

    async def admit(self, **route: Any) -> None:
        self.feed = BoardFeed(route["id"])
        self.version_at_entry = await threads.FEEDS.run(self.feed.version)

    async def hear(self, message: dict[str, Any]) -> None:
        score, moves = message.get("score"), message.get("moves")
        if type(score) is int and type(moves) is int:
            self.followed = score, moves
            await self.show_latest()
        await super().hear(message)

    def text_of(self, snapshot: Snapshot) -> str:
        assert isinstance(snapshot, BoardSnapshot)
        if self.followed is None:
            return snapshot.text
        return snapshot.text_with_place(GAMES[snapshot.game].sort_key(*self.followed))
