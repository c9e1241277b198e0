"""Voiding a challenge takes effect in one write. The worker then withdraws its results."""

from contextlib import suppress
from uuid import UUID

from django.db.models import QuerySet

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.queueing import wake
from apps.core.refusals import Closed, Malformed, NotFound
from apps.core.relay import relay
from apps.operations import tasks
from apps.play import endings
from apps.play.models import Attempt
from apps.standings.boards import topic_of
from apps.standings.models import Result

# A void waits for this many games under way and this many results, so a small one is done at once.
WITHDRAWN_AT_ONCE = 10


def void(challenge_id: UUID, reason: str) -> None:
    if not reason.strip():
        raise Malformed("Give a reason. Players will see it.")
    standing = Challenge.objects.visible().filter(pk=challenge_id, voided_at=None)
    if not standing.update(voided_at=clock.now(), void_reason=reason.strip()):
        raise Closed("Only a challenge that has opened can be voided, and only once.")
    relay.announce(topic_of(challenge_id))
    # In this order, a game that is finishing just now is found by one or the other.
    running = Attempt.objects.left_at([challenge_id])
    for affected in (running, Result.objects.filter(challenge=challenge_id).order_by()):
        for attempt_id in affected.values_list("pk", flat=True)[:WITHDRAWN_AT_ONCE]:
            with suppress(NotFound):  # Its account has just been deleted.
                endings.recount(attempt_id)
    wake(tasks.work_on_backlog)


def voided_results() -> QuerySet[Result]:
    return Result.objects.filter(challenge__in=list(Challenge.objects.exclude(voided_at=None)))
