"""Web processes import this to send tasks, so the solver is imported only when one runs."""

import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db.models import F, QuerySet

from apps.challenges.models import Challenge
from apps.challenges.studies import keeping_studies, sharing_studies
from apps.core import clock
from apps.engine.playthrough import Playthrough
from apps.play.models import Attempt, Ending
from apps.reviews.models import Analysis, Question
from apps.solver.coaching import METHOD_VERSION

SECONDS_FOR_OTHERS = 1
STILL_WAITING_FOR = timedelta(seconds=30)


@shared_task
def analyse(analysis_id: int) -> None:
    unanswered = Analysis.objects.filter(answer__isnull=True)
    analysis = unanswered.filter(pk=analysis_id).select_related("attempt__challenge").first()
    if analysis is None:
        return
    attempt = analysis.attempt
    if analysis.seq != attempt.seq:
        return  # The player has moved on since asking for this hint.
    with _studies_for(attempt):
        if analysis.question != Question.COACH:
            answer = _ANSWERS[analysis.question](attempt, _played(attempt))
            unanswered.filter(pk=analysis_id).update(answer=answer)
        # A review's task makes the coach too, since both may need one slow study of the deal.
        if analysis.question in (Question.REVIEW, Question.COACH):
            _make_coach(attempt)
        if analysis.question == Question.COACH and attempt.challenge:
            _coach_others(attempt.challenge)


def _studies_for(attempt: Attempt) -> AbstractContextManager[None]:
    if attempt.round_ends_at:  # Everyone in the round asks about the same deal.
        return keeping_studies("races")
    # The next hint may go to another worker, or come after this one has forgotten the deal.
    is_asked_again = attempt.mode_rules.hints and not attempt.challenge
    return keeping_studies("practice") if is_asked_again else sharing_studies(attempt.challenge)


def _make_coach(attempt: Attempt) -> None:
    coach = _unanswered_coaches().filter(attempt=attempt)
    # Counted first, so that a try which kills its worker counts too.
    if coach.update(tries=F("tries") + 1, asked_at=clock.now()):
        coach.update(answer=_coaching(attempt, _played(attempt)))


def _coach_others(challenge: Challenge) -> None:
    """On a studied deal each takes moments, so they should not all queue behind slow reviews."""
    ends_at = time.monotonic() + SECONDS_FOR_OTHERS
    waiting = _unanswered_coaches().filter(
        attempt__challenge=challenge, tries=0, asked_at__gt=clock.now() - STILL_WAITING_FOR
    )
    waiting = waiting.select_related("attempt").order_by("asked_at")
    while time.monotonic() < ends_at and (analysis := waiting.first()):
        _make_coach(analysis.attempt)


def _unanswered_coaches() -> QuerySet[Analysis]:
    return Analysis.objects.filter(question=Question.COACH, answer__isnull=True)


def _played(attempt: Attempt) -> Playthrough:
    start = Playthrough.start(attempt.game, attempt.cards, practice=True)
    return start.play_all(attempt.entries)


def _review(attempt: Attempt, played: Playthrough) -> Mapping[str, Any]:
    from apps.solver.review import review

    challenge = attempt.challenge
    fair = challenge.fair_score if challenge and challenge.deck == attempt.deck else None
    return review(attempt.game, attempt.cards, played.line(), fair=fair)


def _coaching(attempt: Attempt, played: Playthrough) -> Mapping[str, Any] | None:
    from apps.solver.coach import coach

    # Practice is resigned even when no move is left, and that was no choice.
    resigned = attempt.ending == Ending.RESIGNED and played.position.status == "playing"
    return coach(attempt.game, attempt.cards, played.line(), resigned=resigned)


def _hint(attempt: Attempt, played: Playthrough) -> Mapping[str, Any]:
    from apps.solver.hint import hint

    return hint(played.position)


def _advice(attempt: Attempt, played: Playthrough) -> Mapping[str, Any] | None:
    from apps.solver.coach import advise

    advice = advise(attempt.game, attempt.cards, played.line())
    return advice and {**advice, "version": METHOD_VERSION}


_ANSWERS = {
    Question.REVIEW.value: _review,
    Question.HINT.value: _hint,
    Question.ADVICE.value: _advice,
}
