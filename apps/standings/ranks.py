"""One player's ranks on many boards, in one query."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import IntegerField
from django.db.models.expressions import RawSQL

from apps.challenges.models import Challenge
from apps.standings.models import Result

# Plain SQL, since the ORM takes longer to build these subqueries than the database to run them.
_TALLIED = """coalesce((
    SELECT sum(count) FROM standings_tally
    WHERE challenge_id = standings_result.challenge_id AND {}
), 0)"""
_MERGED = """coalesce((
    SELECT total FROM standings_board WHERE challenge_id = standings_result.challenge_id
), 0)"""
_RANK = RawSQL(f"1 + {_TALLIED.format('merit > standings_result.merit')}", [], IntegerField())
_TOTAL = RawSQL(f"{_MERGED} + {_TALLIED.format('pending')}", [], IntegerField())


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
    rows = Result.objects.filter(user_id=user_id, challenge__in=standing).order_by()
    columns = rows.values_list("challenge", _RANK, _TOTAL, "score", "moves", "won", "attempt")
    return {challenge_id: Place(*place) for challenge_id, *place in columns}
