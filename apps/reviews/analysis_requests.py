"""Who may ask the solver what, and when. Asking again is free, and revives a lost task."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.utils.translation import gettext as _

from apps.accounts.players import Player
from apps.core import clock, limits
from apps.core.queueing import enqueue
from apps.core.refusals import Finished, Forbidden
from apps.core.storage.database import any_row, write_transaction
from apps.play import endings, position_cache
from apps.play.models import Attempt
from apps.reviews import tasks
from apps.reviews.models import Analysis, Question

Answer = dict[str, Any]

RESEND_AFTER = timedelta(seconds=20)
QUEUES = {Question.REVIEW: "players", Question.HINT: "hints"}
# Of each kind of question. A further one stays pending, and is queued when it is asked again.
MOST_WAITING, MOST_WAITING_BY_ADDRESS = 2, 6


def ask_for_review(player: Player, attempt: Attempt) -> Answer | None:
    """None until the worker has answered."""
    if not attempt.over or attempt.hides_cards_from_owner:
        raise Forbidden(_("A review opens when the game has ended and its cards are public."))
    return _ask(player, attempt, Question.REVIEW)


def ask_for_hint(player: Player, attempt: Attempt) -> Answer | None:
    if not attempt.mode_rules.hints:
        raise Forbidden(_("There are no hints in this mode. Practice has them."))
    if attempt.over:
        raise Finished(_("This attempt has ended."))
    return _ask(player, attempt, Question.HINT)


def stored_review(attempt: Attempt) -> Answer | None:
    reviews = Analysis.objects.filter(attempt=attempt, question=Question.REVIEW)
    return reviews.values_list("answer", flat=True).first()


def _ask(player: Player, attempt: Attempt, question: Question) -> Answer | None:
    fields: dict[str, Any] = {"attempt": attempt, "question": question, "seq": attempt.seq}
    analysis = any_row(Analysis.objects.filter(**fields))
    if analysis and (analysis.answer or abs(clock.now() - analysis.asked_at) < RESEND_AFTER):
        answer: Answer | None = analysis.answer
        return answer
    places = _places_in_queue(player, attempt, question)
    if places is None:
        return None
    limits.ANALYSES.spend(player.key)
    limits.ANALYSES_BY_ADDRESS.spend(player.address)
    position_cache.playthrough_of(attempt)  # A damaged log is refused here, and not in the worker.
    with write_transaction():
        endings.locked(attempt.pk)
        analysis, _created = Analysis.objects.update_or_create(
            **fields, defaults={"asked_at": clock.now()}
        )
    # The message lapses when it would be sent again, so no queue outgrows those who still wait.
    enqueue(tasks.analyse, analysis.pk, queue=QUEUES[question], expires=RESEND_AFTER.seconds)
    for key, waiting in places.items():
        cache.set(key, waiting | {attempt.pk: analysis.pk}, RESEND_AFTER.seconds)
    return None


def _places_in_queue(
    player: Player, attempt: Attempt, question: Question
) -> dict[str, dict[UUID, int]] | None:
    """The unanswered questions of this player and this address, by attempt. None if too many."""
    places = {}
    for asker, most in (
        (player.key, MOST_WAITING),
        (f"@{player.address}", MOST_WAITING_BY_ADDRESS),
    ):
        key = f"waiting:{question}:{asker}"
        unanswered = Analysis.objects.filter(
            pk__in=cache.get(key, {}).values(),
            answer__isnull=True,
            asked_at__gt=clock.now() - RESEND_AFTER,
        )
        places[key] = dict(unanswered.exclude(attempt=attempt).values_list("attempt", "pk"))
        if len(places[key]) >= most:
            return None
    return places
