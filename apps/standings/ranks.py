"""One player's ranks on many boards, in one query."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet

from apps.challenges.models import Challenge
from apps.core.prepared import prepared
from apps.standings.models import Result, Tally
from apps.standings.tallies import board_total, sum_of


class Place(NamedTuple):
    rank: int
    total: int
    score: int
    moves: int
    won: bool
    attempt_id: UUID

    @property
    def entry(self) -> dict[str, int | bool]:
        return {"rank": self.rank, "score": self.score, "moves": self.moves, "won": self.won}


def places_of(user_id: int | None, challenges: Iterable[Challenge]) -> dict[UUID, Place]:
    """By challenge, for those on whose board the player stands."""
    if not user_id:
        return {}
    standing = [challenge.pk for challenge in challenges if not challenge.voided]
    return {challenge_id: Place(*place) for challenge_id, *place in _places(user_id, standing)}


@prepared
def _places(user_id: int, challenge_ids: list[UUID]) -> QuerySet[Any, Any]:
    board = OuterRef("challenge")
    rank = sum_of(Tally.objects.filter(challenge=board, merit__gt=OuterRef("merit")), "count") + 1
    rows = Result.objects.filter(user=user_id, challenge__in=challenge_ids).order_by()
    return rows.values_list(
        "challenge", rank, board_total(board), "score", "moves", "won", "attempt"
    )
