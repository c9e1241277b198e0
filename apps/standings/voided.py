"""Takes a voided challenge's results out of every figure."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from apps.challenges.models import Challenge
from apps.core.refusals import NotFound
from apps.core.relay import relay
from apps.play import endings
from apps.play.models import Attempt
from apps.standings.boards import topic_of
from apps.standings.models import Result

# A void waits for this many games under way and this many results, so a small one is done at once.
WITHDRAWN_AT_ONCE = 10


def withdraw_first_results(*, challenge_id: UUID, **_: Any) -> None:
    relay.announce(topic_of(challenge_id))
    # In this order, a game that is finishing just now is found by one or the other.
    running = Attempt.objects.left_at([challenge_id])
    for affected in (running, Result.objects.filter(challenge=challenge_id).order_by()):
        for attempt_id in affected.values_list("pk", flat=True)[:WITHDRAWN_AT_ONCE]:
            with suppress(NotFound):  # Its account has just been deleted.
                endings.apply_void(attempt_id)


def voided_results() -> QuerySet[Result]:
    """Those that the backlog has yet to withdraw."""
    return Result.objects.filter(challenge__in=list(Challenge.objects.exclude(voided_at=None)))
