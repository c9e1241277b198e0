"""Keeps each player's total in step with their evidence and their results."""

from typing import Any

from apps.play.models import Attempt, AttemptQuerySet
from apps.scouting.models import Evidence, EvidenceTotal, scouting_by_game
from apps.solver.coaching import METHOD_VERSION
from apps.standings.results import lock_player


def weighed_attempts(user_id: int, game: str) -> AttemptQuerySet:
    """Newest first. Weights of different methods do not add up, so only today's are read."""
    attempts = Attempt.objects.for_boards().filter(user=user_id, game=game)
    return attempts.filter(evidence__version=METHOD_VERSION).order_by("-began_at")


def summed_attempts(user_id: int, game: str) -> AttemptQuerySet:
    return weighed_attempts(user_id, game).counted()[: scouting_by_game()[game].dailies]


def recount(user_id: int, game: str) -> bool:
    """Call in a transaction. True if the total changed."""
    if not lock_player(user_id):
        return False
    summed = list(summed_attempts(user_id, game).values_list("evidence__weight", "challenge__day"))
    true = {
        "version": METHOD_VERSION,
        "weight": round(sum(weight for weight, _ in summed), 2),
        "dailies": len(summed),
        "latest_day": summed[0][1] if summed else None,
    }
    stored = EvidenceTotal.objects.filter(user=user_id, game=game)
    # An emptied total stays, so that staff can find the results that they removed.
    if stored.exists():
        return bool(stored.exclude(**true).update(**true))
    if summed:
        EvidenceTotal.objects.create(user_id=user_id, game=game, **true)
    return bool(summed)


def follow_results(*, user_id: int, attempts: list[Attempt], **_: Any) -> None:
    """Every ending comes here. Only one at a sealed challenge costs a query."""
    for attempt in attempts:
        is_sealed = attempt.challenge and attempt.challenge.sealed
        if is_sealed and Evidence.objects.filter(attempt=attempt).exists():
            recount(user_id, attempt.game)
