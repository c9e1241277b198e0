"""One player's ranks on many boards, in one query."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from apps.challenges.models import Challenge
from apps.core.prepared import prepared
from apps.standings.models import Board, Result, Tally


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
    board = {"challenge": OuterRef("challenge")}
    ahead = _sum(Tally.objects.filter(**board, merit__gt=OuterRef("merit")), "count")
    pending = _sum(Tally.objects.filter(**board, pending=True), "count")
    total = _sum(Board.objects.filter(**board), "total") + pending
    rows = Result.objects.filter(user=user_id, challenge__in=challenge_ids).order_by()
    return rows.values_list("challenge", ahead + 1, total, "score", "moves", "won", "attempt")


def _sum(rows: QuerySet[Any], field: str) -> Coalesce:
    total = rows.values(sum=Func(field, function="SUM", output_field=IntegerField()))
    return Coalesce(Subquery(total), 0)
