"""How an attempt ends. Each ending replays the whole log before it records a result."""

import logging
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage import saving
from apps.core.storage.database import write_transaction
from apps.core.storage.prepared import prepared
from apps.engine.playthrough import Playthrough
from apps.play import position_cache
from apps.play.models import Attempt, Ending, Unreplayable
from apps.play.signals import results_changed

logger = logging.getLogger(__name__)

# A reader ends this many overdue attempts of other players. More are left to the worker.
ENDED_BY_A_READER = 5


def ending_of(playthrough: Playthrough) -> Ending | None:
    """The ending that the log itself has reached."""
    if not playthrough.over:
        return None
    if playthrough.position.won:
        return Ending.WON
    return Ending.STUCK if playthrough.position.status == "lost" else Ending.TOO_LONG


def finish(attempt_id: UUID) -> Attempt:
    """Call in the transaction that logged the last move."""
    attempt = locked(attempt_id)
    ending = ending_of(attempt.playthrough)
    assert ending
    position_cache.keep(attempt)  # For the summary, which is asked for next.
    return _end(attempt, ending, attempt.moved_at)


@write_transaction()
def resign(attempt_id: UUID) -> Attempt:
    attempt = expire(attempt_id)
    return attempt if attempt.over else _end(attempt, Ending.RESIGNED, clock.now())


@write_transaction()
def expire(attempt_id: UUID) -> Attempt:
    """Ends an attempt as of its deadline, if that has passed."""
    attempt = locked(attempt_id)
    if not attempt.is_overdue:
        return attempt
    assert attempt.deadline
    voided = attempt.challenge and attempt.challenge.voided
    return _end(attempt, Ending.VOIDED if voided else Ending.EXPIRED, attempt.deadline)


@write_transaction()
def apply_void(attempt_id: UUID) -> None:
    """Brings an attempt's result into line with its challenge, which has been voided."""
    report_result(expire(attempt_id))


def up_to_date(attempt: Attempt) -> Attempt:
    """The attempt as it must be shown: ended first, if it cannot go on."""
    if attempt.is_overdue:
        return expire(attempt.pk)
    try:
        if not attempt.over:
            position_cache.playthrough_of(attempt)
    except Unreplayable:
        return resign(attempt.pk)
    return attempt


def expire_overdue(user_id: int) -> None:
    """For one player's attempts, in case the sweep has not reached them."""
    for (attempt_id,) in _overdue_of(user_id):
        _expire_unless_deleted(attempt_id)


def expire_if_few(stopped: list[UUID]) -> bool:
    """For all attempts at these challenges. False if there are more than a reader should end."""
    overdue = _some_left_at(stopped)
    if len(overdue) > ENDED_BY_A_READER:
        return False
    for (attempt_id,) in overdue:
        _expire_unless_deleted(attempt_id)
    return True


def locked(attempt_id: UUID) -> Attempt:
    for attempt in _locked(attempt_id):
        return attempt
    raise NotFound(_("That attempt has been deleted."))


def report_result(attempt: Attempt) -> None:
    if attempt.user_id and attempt.is_played and attempt.mode_rules.in_statistics:
        results_changed.send(Attempt, user_id=attempt.user_id, attempts=[attempt])


def _expire_unless_deleted(attempt_id: UUID) -> None:
    with suppress(NotFound):
        expire(attempt_id)


def _end(attempt: Attempt, ending: Ending, at: datetime) -> Attempt:
    attempt.ending, attempt.ended_at = ending, at
    try:
        attempt.score = attempt.playthrough.position.score
        attempt.move_count = attempt.playthrough.move_count
    except Unreplayable as error:
        logger.error("Attempt %s does not replay, so it ends with no result", attempt.pk)
        attempt.removal_reason = str(error)
    saving.update(attempt, "ending", "ended_at", "score", "move_count", "removal_reason")
    report_result(attempt)
    return attempt


@prepared
def _locked(attempt_id: UUID) -> QuerySet[Attempt]:
    attempts = Attempt.objects.select_for_update(of=["self"], no_key=True)
    return attempts.select_related("challenge").filter(pk=attempt_id)


@prepared
def _overdue_of(user_id: int) -> QuerySet[Attempt, tuple[UUID]]:
    return Attempt.objects.filter(user=user_id).overdue().values_list("pk")


@prepared
def _some_left_at(challenge_ids: list[UUID]) -> QuerySet[Attempt, tuple[UUID]]:
    return Attempt.objects.left_at(challenge_ids).values_list("pk")[: ENDED_BY_A_READER + 1]
