"""Voiding a challenge takes effect in one write. Its results are then withdrawn one by one."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.refusals import Closed, Malformed
from apps.core.relay import relay
from apps.play import endings
from apps.play.models import Attempt, Mode
from apps.standings.boards import topic_of

# A void waits for this many withdrawals, and leaves the rest to the sweep.
WITHDRAWN_AT_ONCE = 300


def void(challenge_id: UUID, reason: str) -> None:
    if not reason.strip():
        raise Malformed("Give a reason. Players will see it.")
    standing = Challenge.objects.visible().filter(pk=challenge_id, voided_at=None)
    if not standing.update(voided_at=clock.now(), void_reason=reason.strip()):
        raise Closed("Only a challenge that has opened can be voided, and only once.")
    relay.announce(topic_of(challenge_id))
    withdraw_voided(WITHDRAWN_AT_ONCE)


def withdraw_voided(limit: int | None = None) -> None:
    voided = Challenge.objects.exclude(voided_at=None)
    attempts = Attempt.objects.filter(challenge__in=voided, mode=Mode.RANKED)
    affected = attempts.filter(Q(ended_at=None) | Q(result__isnull=False))
    for attempt_id in affected.values_list("pk", flat=True)[:limit]:
        with transaction.atomic():
            endings.announce(endings.expire(attempt_id))
