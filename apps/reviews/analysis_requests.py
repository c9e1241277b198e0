"""Who may ask the solver what, and when. Asking again is free, and revives a lost task."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.utils.translation import gettext as _

from apps.accounts.players import Player
from apps.core import clock, limits
from apps.core.queueing import enqueue
from apps.core.refusals import Finished, Forbidden, RateLimited
from apps.core.storage.database import any_row, write_transaction
from apps.games.registry import GAMES
from apps.play import endings, position_cache
from apps.play.models import Attempt, Unreplayable
from apps.reviews import tasks
from apps.reviews.models import Analysis, Question

Answer = dict[str, Any]

RESEND_AFTER = timedelta(seconds=20)
# In each lane. A further question stays pending, and is queued when it is asked again.
MOST_WAITING, MOST_WAITING_BY_ADDRESS = 2, 6
# A coach that workers have begun this often, and never finished, gets one try after each rest.
MOST_TRIES, REST_AFTER_FAILING = 3, timedelta(hours=1)


@dataclass(frozen=True)
class Lane:
    """Questions that share their places in a queue."""

    name: str
    queue: str
    rate: limits.Rate = limits.ANALYSES
    rate_by_address: limits.Rate = limits.ANALYSES_BY_ADDRESS


LANES = {
    Question.REVIEW: Lane("review", "players"),
    Question.HINT: Lane("hint", "hints"),
    Question.ADVICE: Lane("hint", "hints"),
    # Every request for a review asks for this too, so it must use up nothing that reviews need.
    Question.COACH: Lane("coach", "players", limits.COACHINGS, limits.COACHINGS_BY_ADDRESS),
}


class Coached(NamedTuple):
    answer: Answer | None = None
    pending: bool = False  # It is worth asking again.


def ask_for_review(player: Player, attempt: Attempt) -> Answer | None:
    """None until the worker has answered. The same task then makes the coach, if it is missing."""
    if not attempt.over or attempt.hides_cards_from_owner:
        raise Forbidden(_("A review opens when the game has ended and its cards are public."))
    return _ask(player, attempt, Question.REVIEW)


def coach_of(player: Player, attempt: Attempt, *, ask: bool) -> Coached:
    """It knows no hidden card, so it need not wait for sealing. A limit only delays it."""
    if not attempt.over:
        raise Forbidden(_("The coach speaks when the game has ended."))
    if attempt.waits_for_others or not GAMES[attempt.game].coach:
        return Coached()
    analysis = _stored(attempt, Question.COACH)
    if answer := _answer(analysis):
        return Coached(answer)
    if _is_under_way(analysis):
        return Coached(pending=True)
    if _is_resting(analysis):
        return Coached()
    try:
        if ask:
            with suppress(RateLimited):
                _queue(player, attempt, Question.COACH)
    except Unreplayable:
        return Coached()
    return Coached(pending=True)


def ask_for_hint(player: Player, attempt: Attempt) -> Answer | None:
    _check_hints(attempt)
    return _ask(player, attempt, Question.HINT)


def ask_for_advice(player: Player, attempt: Attempt) -> Answer | None:
    _check_hints(attempt)
    if not GAMES[attempt.game].coach:
        raise Forbidden(_("This game has no coach. Ask for the solver's hint."))
    return _ask(player, attempt, Question.ADVICE)


def stored_review(attempt: Attempt) -> Answer | None:
    reviews = Analysis.objects.filter(attempt=attempt, question=Question.REVIEW)
    return reviews.values_list("answer", flat=True).first()


def _check_hints(attempt: Attempt) -> None:
    if not attempt.mode_rules.hints:
        raise Forbidden(_("There are no hints in this mode. Practice has them."))
    if attempt.over:
        raise Finished(_("This attempt has ended."))


def _ask(player: Player, attempt: Attempt, question: Question) -> Answer | None:
    analysis = _stored(attempt, question)
    if _is_due(analysis):
        _queue(player, attempt, question)
    return _answer(analysis)


def _stored(attempt: Attempt, question: Question) -> Analysis | None:
    return any_row(Analysis.objects.filter(attempt=attempt, question=question, seq=attempt.seq))


def _answer(analysis: Analysis | None) -> Answer | None:
    return analysis.answer if analysis and not analysis.is_outdated else None


def _is_due(analysis: Analysis | None) -> bool:
    return not (_answer(analysis) or _is_under_way(analysis) or _is_resting(analysis))


def _is_under_way(analysis: Analysis | None) -> bool:
    return analysis is not None and abs(clock.now() - analysis.asked_at) < RESEND_AFTER


def _is_resting(analysis: Analysis | None) -> bool:
    if analysis is None or analysis.answer or analysis.tries < MOST_TRIES:
        return False
    return abs(clock.now() - analysis.asked_at) < REST_AFTER_FAILING


def _queue(player: Player, attempt: Attempt, question: Question) -> None:
    lane = LANES[question]
    places = _places_in_queue(player, attempt, lane)
    if places is None:
        return
    lane.rate.spend(player.key)
    lane.rate_by_address.spend(player.address)
    position_cache.playthrough_of(attempt)  # A damaged log is refused here, and not in the worker.
    with write_transaction():
        endings.locked(attempt.pk)
        first = last = _note_asking(attempt, question)
        brings_coach = question == Question.REVIEW and GAMES[attempt.game].coach
        if brings_coach and _is_due(_stored(attempt, Question.COACH)):
            last = _note_asking(attempt, Question.COACH)
    # The message lapses when it would be sent again, so no queue outgrows those who still wait.
    enqueue(tasks.analyse, first.pk, queue=lane.queue, expires=RESEND_AFTER.seconds)
    for key, waiting in places.items():  # A task keeps its place until its last answer.
        cache.set(key, waiting | {attempt.pk: last.pk}, RESEND_AFTER.seconds)


def _note_asking(attempt: Attempt, question: Question) -> Analysis:
    analysis, _created = Analysis.objects.update_or_create(
        attempt=attempt, question=question, seq=attempt.seq, defaults={"asked_at": clock.now()}
    )
    if analysis.is_outdated:
        Analysis.objects.filter(pk=analysis.pk).update(answer=None, tries=0)
    return analysis


def _places_in_queue(
    player: Player, attempt: Attempt, lane: Lane
) -> dict[str, dict[UUID, int]] | None:
    """The unanswered questions of this player and this address, by attempt. None if too many."""
    places = {}
    for asker, most in (
        (player.key, MOST_WAITING),
        (f"@{player.address}", MOST_WAITING_BY_ADDRESS),
    ):
        key = f"waiting:{lane.name}:{asker}"
        unanswered = Analysis.objects.filter(
            pk__in=cache.get(key, {}).values(),
            answer__isnull=True,
            asked_at__gt=clock.now() - RESEND_AFTER,
        )
        places[key] = dict(unanswered.exclude(attempt=attempt).values_list("attempt", "pk"))
        if len(places[key]) >= most:
            return None
    return places
