"""Web processes import this to send tasks, so the solver is imported only when one runs."""

from collections.abc import Mapping
from typing import Any

from celery import shared_task
from django.db.models import F

from apps.challenges.studies import keeping_studies, sharing_studies
from apps.core import clock
from apps.engine.playthrough import Playthrough
from apps.play.models import Attempt, Ending
from apps.reviews.models import Analysis, Question
from apps.solver.coaching import METHOD_VERSION


@shared_task
def analyse(analysis_id: int) -> None:
    unanswered = Analysis.objects.filter(answer__isnull=True)
    analysis = unanswered.filter(pk=analysis_id).select_related("attempt__challenge").first()
    if analysis is None:
        return
    attempt = analysis.attempt
    if analysis.seq != attempt.seq:
        return  # The player has moved on since asking for this hint.
    start = Playthrough.start(attempt.game, attempt.cards, practice=True)
    played = start.play_all(attempt.entries)
    # The next hint may go to another worker, or come after this one has forgotten the deal.
    is_asked_again = attempt.mode_rules.hints and not attempt.challenge
    with keeping_studies("practice") if is_asked_again else sharing_studies(attempt.challenge):
        if analysis.question != Question.COACH:
            answer = _ANSWERS[analysis.question](attempt, played)
            unanswered.filter(pk=analysis_id).update(answer=answer)
        # A review's task makes the coach too, since both may need one slow study of the deal.
        if analysis.question in (Question.REVIEW, Question.COACH):
            coach = unanswered.filter(attempt=attempt, question=Question.COACH)
            # Counted first, so that a try which kills its worker counts too.
            if coach.update(tries=F("tries") + 1, asked_at=clock.now()):
                coach.update(answer=_coaching(attempt, played))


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
