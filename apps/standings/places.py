"""Where one player stands, on any number of boards, in one query."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet

from apps.challenges.models import Challenge
from apps.core.storage.prepared import prepared
from apps.standings.models import Result, Tally
from apps.standings.tallies import board_total, sum_of


class Place(NamedTuple):
    rank: int
    total: int
    # How many results equal this one, itself included.
    tied: int
    score: int
    moves: int
    won: bool
    attempt_id: UUID
    player: str
    is_bot: bool

    @property
    def percentile(self) -> int | None:
        """The share of the other players who did worse; None for a player alone on the board."""
        worse = self.total - (self.rank - 1 + self.tied)
        return 100 * worse // (self.total - 1) if self.total > 1 else None

    @property
    def entry(self) -> dict[str, int | bool]:
        return {"rank": self.rank, "score": self.score, "moves": self.moves, "won": self.won}


def places_of(user_id: int | None, challenges: Iterable[Challenge]) -> dict[UUID, Place]:
    """By challenge, for those whose board has the player."""
    if not user_id:
        return {}
    ids = [challenge.pk for challenge in challenges if not challenge.voided]
    return {challenge_id: Place(*place) for challenge_id, *place in _places(user_id, ids)}


def place_of(user_id: int | None, challenge: Challenge) -> Place | None:
    return places_of(user_id, [challenge]).get(challenge.pk)


@prepared
def _places(user_id: int, challenge_ids: list[UUID]) -> QuerySet[Any, Any]:
    board, own = OuterRef("challenge"), OuterRef("sort_key")
    tallies = Tally.objects.filter(challenge=board)
    results = Result.objects.filter(user=user_id, challenge__in=challenge_ids).order_by()
    return results.values_list(
        "challenge",
        sum_of(tallies.filter(sort_key__gt=own), "count") + 1,
        board_total(board),
        sum_of(tallies.filter(sort_key=own), "count"),
        *("score", "moves", "won", "attempt", "user__username", "user__is_bot"),
    )
