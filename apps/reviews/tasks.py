"""Web processes import this to send tasks, so the solver is imported only when one runs."""

from celery import shared_task

from apps.engine.playthrough import Playthrough
from apps.reviews.models import Analysis, Question


@shared_task
def analyse(analysis_id: int) -> None:
    from apps.solver.hint import hint
    from apps.solver.review import review

    unanswered = Analysis.objects.filter(pk=analysis_id, answer__isnull=True)
    analysis = unanswered.select_related("attempt__challenge").first()
    if analysis is None:
        return
    attempt, challenge = analysis.attempt, analysis.attempt.challenge
    if analysis.seq != attempt.seq:
        return  # The player has moved on since asking for this hint.
    start = Playthrough.start(attempt.game, attempt.cards, practice=True)
    asked = start.play_all(attempt.entries)
    if analysis.question == Question.HINT:
        unanswered.update(answer=hint(asked.position))
    else:
        fair = challenge.fair_score if challenge and challenge.deck == attempt.deck else None
        unanswered.update(answer=review(attempt.game, attempt.cards, asked.line(), fair=fair))
