"""Asks the solver for evidence. That gives the hidden cards away, so it waits for sealing."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.core.cache import cache

from apps.challenges.models import Challenge, Kind
from apps.challenges.studies import sharing_studies
from apps.core import clock
from apps.core.storage.database import write_transaction
from apps.play import endings
from apps.play.models import Attempt, AttemptQuerySet, Unreplayable
from apps.scouting import totals
from apps.scouting.models import Evidence, scouting_by_game
from apps.solver.coaching import METHOD_VERSION

# How far an upgraded site, a new method or a worker that was away goes back.
LOOK_BACK = timedelta(days=7)
# Finding that nothing is left reads all of a daily's attempts, so that is remembered.
DONE_FOR_SECONDS = 6 * 3600


def dailies_due() -> list[Challenge]:
    """Those that may have games to weigh, newest first."""
    dailies = Challenge.objects.sealed().filter(
        kind=Kind.DAILY,
        game__in=scouting_by_game(),
        closes_at__gt=clock.now() - LOOK_BACK,
        known=False,
        voided_at=None,
    )
    return [daily for daily in dailies.order_by("-closes_at") if not cache.get(_done_key(daily))]


def unweighed(daily: Challenge) -> AttemptQuerySet:
    """Removed results too, since staff may restore them.

    Each call starts at the first that the last one found, or each would read all that are done.
    """
    rest = _without_evidence(daily).played()
    if reached := cache.get(_reached_key(daily)):
        rest = rest.filter(began_at__gte=reached)
    first = rest.order_by("began_at").values_list("began_at", flat=True).first()
    if first is None:
        return rest.none()
    cache.set(_reached_key(daily), first, DONE_FOR_SECONDS)
    return rest.filter(began_at__gte=first)


def note_if_done(daily: Challenge) -> None:
    """Ends a pass over the daily. If a game was passed over, the next starts from the top."""
    cache.delete(_reached_key(daily))
    if not _without_evidence(daily).exists():
        cache.set(_done_key(daily), True, DONE_FOR_SECONDS)


def weigh(attempt_id: UUID) -> None:
    from apps.solver.coach import evidence

    attempt = Attempt.objects.select_related("challenge").filter(pk=attempt_id).first()
    if attempt is None:
        return  # Its account has just been deleted.
    assert attempt.user_id
    line = []
    with suppress(Unreplayable):  # A damaged log has no result, and shows nothing.
        line = attempt.playthrough.line()
    with sharing_studies(attempt.challenge):
        found = evidence(attempt.game, attempt.cards, line)
    assert found
    with write_transaction():
        endings.locked(attempt_id)
        Evidence.objects.update_or_create(
            attempt=attempt, defaults={"version": METHOD_VERSION, **found}
        )
        totals.recount(attempt.user_id, attempt.game)


def _without_evidence(daily: Challenge) -> AttemptQuerySet:
    """Including games that the backlog has yet to end."""
    attempts = Attempt.objects.for_boards().filter(challenge=daily, seq__gt=0)
    return attempts.exclude(evidence__version=METHOD_VERSION)


def _done_key(daily: Challenge) -> str:
    return f"weighed:{METHOD_VERSION}:{daily.pk}"


def _reached_key(daily: Challenge) -> str:
    return f"weighing:{METHOD_VERSION}:{daily.pk}"
