"""A line of play as the views along it, so that the viewer needs neither rules nor hidden cards."""

from typing import Any

from django.utils.translation import gettext as _

from apps.challenges.models import Challenge
from apps.core.refusals import Forbidden, NotFound
from apps.engine.playthrough import Playthrough
from apps.engine.position import Move
from apps.play.models import Attempt
from apps.reviews import analysis_requests


def played_line(attempt: Attempt) -> dict[str, Any]:
    return _document(attempt.playthrough, can_retry=not attempt.hides_cards_from_owner)


def best_line_of_attempt(attempt: Attempt) -> dict[str, Any]:
    if attempt.hides_cards_from_owner:
        raise Forbidden(_("The best line opens when the cards are public."))
    review = analysis_requests.stored_review(attempt)
    if review is None:
        raise NotFound(_("The best line comes with the review, which is not ready."))
    return _line(attempt, review["best_line"])


def best_line_of_challenge(challenge: Challenge) -> dict[str, Any]:
    if not challenge.sealed:
        raise Forbidden(
            _("The best line opens when nobody can play this deal for a rank any more.")
        )
    return _line(challenge, challenge.best_line.split())


def _line(deal: Attempt | Challenge, moves: list[Move]) -> dict[str, Any]:
    start = Playthrough.start(deal.game, deal.cards, practice=True)
    return _document(start.play_all(moves), can_retry=True)


def _document(playthrough: Playthrough, *, can_retry: bool) -> dict[str, Any]:
    return {
        "game": playthrough.position.game,
        "moves": playthrough.line(),
        "views": [step.position.view() for step in playthrough.steps()],
        "can_retry": can_retry,
    }
