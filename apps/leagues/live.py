import json
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts.players import player_of_socket
from apps.accounts.socket_sessions import WatchedSession
from apps.challenges.models import Challenge
from apps.core.refusals import NotFound
from apps.core.relay import Feed, Snapshot
from apps.core.server import threads
from apps.leagues import boards
from apps.leagues.company import MembersFeed
from apps.leagues.models import League
from apps.standings.live import BoardViewer


@dataclass(frozen=True)
class LeagueFeed(Feed):
    league_id: UUID
    challenge_id: UUID

    @property
    def topic(self) -> str:
        return boards.topic_of(self.league_id)

    def version(self) -> int:
        return boards.version_of(*self._subjects())

    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        league, challenge = self._subjects()
        if boards.version_of(league, challenge) == unless_version:
            return None
        document = boards.board_document(league, challenge)
        members = league.memberships.filter(user__is_active=True).values_list("user", flat=True)
        return Snapshot(document["version"], json.dumps(document), frozenset(members))

    def _subjects(self) -> tuple[League, Challenge]:
        league = League.objects.filter(pk=self.league_id).first()
        if league is None:
            raise NotFound(_("The league has gone."))
        return league, Challenge.objects.find(self.challenge_id)


class LeagueBoardSocket(BoardViewer):
    feed: LeagueFeed

    async def admit(self, **route: Any) -> None:
        player = await threads.FEEDS.run(player_of_socket, self.scope)
        self.user_id = player.user_id
        await threads.FEEDS.run(League.objects.find, route["league_id"], self.user_id)
        self.feed = LeagueFeed(route["league_id"], route["id"])
        self.version_at_entry = await threads.FEEDS.run(self.feed.version)
        self.session = WatchedSession(self.scope, player, threads.FEEDS, self.dismiss)

    def company_feeds(self) -> list[Feed]:
        return [*super().company_feeds(), MembersFeed(self.feed.league_id, self.feed.challenge_id)]

    def closed(self) -> None:
        self.session.close()
        super().closed()
