"""How an attempt ends. Each ending replays the whole log before it records a result."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from apps.core import clock
from apps.engine.playthrough import Playthrough
from apps.play.models import Attempt, AttemptQuerySet, Ending, Mode
from apps.play.signals import results_changed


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
    return _end(attempt, ending, attempt.moved_at)


@transaction.atomic
def resign(attempt_id: UUID) -> Attempt:
    attempt = expire(attempt_id)
    return attempt if attempt.over else _end(attempt, Ending.RESIGNED, clock.now())


@transaction.atomic
def expire(attempt_id: UUID) -> Attempt:
    """Ends an attempt as of its deadline, if that has passed."""
    attempt = locked(attempt_id)
    deadline = attempt.deadline
    if attempt.over or deadline is None or deadline > clock.now():
        return attempt
    voided = attempt.challenge and attempt.challenge.voided
    return _end(attempt, Ending.VOIDED if voided else Ending.EXPIRED, deadline)


def expire_overdue(attempts: AttemptQuerySet) -> None:
    """The sweep does this for all. Readers do it for what they show, in case it has not run."""
    for attempt_id in attempts.overdue().values_list("pk", flat=True):
        expire(attempt_id)


def locked(attempt_id: UUID) -> Attempt:
    attempts = Attempt.objects.select_for_update(of=["self"], no_key=True)
    return attempts.select_related("challenge").get(pk=attempt_id)


def announce(attempt: Attempt) -> None:
    if attempt.user_id and attempt.seq and attempt.over and attempt.mode != Mode.PRACTICE:
        results_changed.send(Attempt, user_id=attempt.user_id, attempts=[attempt])


def _end(attempt: Attempt, ending: Ending, at: datetime) -> Attempt:
    attempt.ending, attempt.ended_at = ending, at
    attempt.score = attempt.playthrough.position.score
    attempt.move_count = attempt.playthrough.move_count
    attempt.save(update_fields=["ending", "ended_at", "score", "move_count"])
    announce(attempt)
    return attempt
