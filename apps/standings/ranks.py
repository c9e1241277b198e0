"""One player's ranks on many boards, in one query."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from apps.challenges.models import Challenge
from apps.standings.models import Result, Tally


class Place(NamedTuple):
    rank: int
    total: int
    score: int
    won: bool
    attempt_id: UUID


def places_of(user_id: int | None, challenges: Iterable[Challenge]) -> dict[UUID, Place]:
    """By challenge, for those on whose board the player stands."""
    if not user_id:
        return {}
    better = Tally.objects.filter(challenge=OuterRef("challenge"), merit__gt=OuterRef("merit"))
    ahead = Subquery(better.values("challenge").annotate(ahead=Sum("count")).values("ahead"))
    standing = [challenge for challenge in challenges if not challenge.voided]
    rows = Result.objects.filter(user_id=user_id, challenge__in=standing).values_list(
        "challenge", Coalesce(ahead, 0) + 1, "challenge__board__total", "score", "won", "attempt"
    )
    return {challenge_id: Place(*place) for challenge_id, *place in rows}
