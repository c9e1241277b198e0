"""What the coach said of a player's latest games, at a cost that does not grow with them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from apps.play.models import AttemptQuerySet
from apps.reviews.models import Analysis, Question
from apps.solver.coaching import METHOD_VERSION

# Of all games together, and whether the coach has seen them or not.
ATTEMPTS_LOOKED_AT = 300
# In each game.
COACHES_READ = 40


class CoachedGame(NamedTuple):
    id: UUID
    began_at: datetime
    said: Any


class Latest(NamedTuple):
    coached: list[CoachedGame]  # Newest first.
    uncoached: int  # Among them, or since. Opening their reviews would add them.


def latest_by_game(attempts: AttemptQuerySet, part: str) -> dict[str, Latest]:
    """Reads only that `part` of each answer, such as "accuracy"."""
    newest = attempts.annotate(has_coach=Exists(_coaches().filter(attempt=OuterRef("pk"))))
    rows = newest.order_by("-began_at").values_list("pk", "game", "began_at", "has_coach")
    looked_at = defaultdict[str, dict[UUID, datetime]](dict)
    wanted = defaultdict[str, list[UUID]](list)
    for pk, game, began_at, has_coach in rows[:ATTEMPTS_LOOKED_AT]:
        if len(wanted[game]) < COACHES_READ:
            looked_at[game][pk] = began_at
            wanted[game] += [pk] if has_coach else []
    said = said_of((pk for some in wanted.values() for pk in some), part)
    return {
        game: Latest(
            [CoachedGame(pk, began_at, said[pk]) for pk, began_at in games.items() if pk in said],
            uncoached=len(games.keys() - said.keys()),
        )
        for game, games in looked_at.items()
    }


def said_of(attempt_ids: Iterable[UUID], part: str) -> dict[UUID, Any]:
    """An earlier method's answers are left out, as they are from a review."""
    rows = _coaches().filter(attempt__in=list(attempt_ids))
    parts = rows.values_list("attempt", "answer__version", f"answer__{part}")
    return {pk: said for pk, version, said in parts if version == METHOD_VERSION}


def _coaches() -> QuerySet[Analysis]:
    return Analysis.objects.filter(question=Question.COACH, answer__isnull=False)
