"""How far a league's members have got with a challenge, short of a result."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Case, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from apps.core.relay import Feed, Snapshot
from apps.core.storage.prepared import prepared
from apps.leagues.boards import alphabetical, topic_of
from apps.leagues.models import Membership
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.standings.company import playing_since, snapshot_of

PLAYING, PAUSED, YET_TO_PLAY, ENDED = "playing", "paused", "yet_to_play", "ended"


@dataclass(frozen=True)
class MembersFeed(Feed):
    """Nothing announces a start or a pause, so those come with the relay's next poll."""

    league_id: UUID
    challenge_id: UUID

    @property
    def topic(self) -> str:
        return topic_of(self.league_id)

    def version(self) -> int:
        return self._read().version

    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        snapshot = self._read()
        return None if snapshot.version == unless_version else snapshot

    def _read(self) -> Snapshot:
        members = _progress(self.league_id, self.challenge_id, playing_since())
        names: dict[str, list[str]] = {PLAYING: [], PAUSED: [], YET_TO_PLAY: []}
        for name, progress, *_ in sorted(members, key=lambda row: alphabetical(row[0])):
            if progress != ENDED:
                names[progress].append(name)
        audience = frozenset(user_id for *_, user_id, is_active in members if is_active)
        return snapshot_of({"members": names}, audience)


@prepared
def _progress(league_id: UUID, challenge_id: UUID, since: datetime) -> QuerySet[Any, Any]:
    # Asked of each member, or the database might walk all of the challenge's games for these few.
    game = Attempt.objects.filter(user=OuterRef("user"), challenge=challenge_id, mode=Mode.RANKED)
    progress = Case(
        When(ended_at__isnull=False, then=Value(ENDED)),
        When(moved_at__gt=since, then=Value(PLAYING)),
        default=Value(PAUSED),
    )
    return (
        Membership.objects.filter(league=league_id)
        .order_by()
        .values_list(
            "user__username",
            Coalesce(Subquery(game.values_list(progress)), Value(YET_TO_PLAY)),
            *("user", "user__is_active"),
        )
    )
