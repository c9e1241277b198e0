"""Voiding a challenge takes effect in one write. The worker then withdraws its results."""

from uuid import UUID

from django.utils.translation import gettext as _

from apps.challenges.models import Challenge
from apps.challenges.signals import challenge_voided
from apps.core import clock
from apps.core.queueing import backlog_grew
from apps.core.refusals import Closed, Malformed


def void(challenge_id: UUID, reason: str) -> None:
    voidable = Challenge.objects.visible().filter(pk=challenge_id, voided_at=None)
    if not voidable.update(voided_at=clock.now(), void_reason=_required(reason)):
        raise Closed(_("Only a challenge that has opened can be voided, and only once."))
    challenge_voided.send(Challenge, challenge_id=challenge_id)
    backlog_grew.send(Challenge)


def correct_reason(challenge_id: UUID, reason: str) -> None:
    voided = Challenge.objects.filter(pk=challenge_id).exclude(voided_at=None)
    if not voided.update(void_reason=_required(reason)):
        raise Closed(_("This challenge has not been voided."))


def _required(reason: str) -> str:
    if not reason.strip():
        raise Malformed(_("Give a reason. Players will see it."))
    return reason.strip()
