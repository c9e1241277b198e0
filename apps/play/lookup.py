"""Finds attempts for those who may see them, ended first if their time has run out."""

from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from apps.accounts.players import Player
from apps.core.refusals import Forbidden, NotFound
from apps.core.storage.prepared import prepared
from apps.play import endings
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.play.signals import audience_wanted, awaiting_deadline

_NOT_FOUND = _("There is no such attempt, or it is someone else's.")


def owned(player: Player, attempt_id: UUID) -> Attempt:
    attempt = _first([each for each in _with_id(attempt_id) if each.belongs_to(player)])
    if attempt is None:
        raise NotFound(_NOT_FOUND)
    if attempt.user and not attempt.user.is_active:
        raise Forbidden(_("This account is suspended."))
    return attempt


def readable(player: Player, attempt_id: UUID) -> Attempt:
    attempt = _first(_with_id(attempt_id))
    if attempt is None or not (attempt.belongs_to(player) or is_open_to(player, attempt)):
        raise NotFound(_NOT_FOUND)
    if attempt.over and attempt.waits_for_others:
        awaiting_deadline.send(Attempt, attempt=attempt)
        return _first(_with_id(attempt_id)) or attempt
    return attempt


def is_open_to(player: Player, attempt: Attempt) -> bool:
    """Whether they may see it, if it is not their own."""
    if attempt.cards_are_secret:
        return False
    if attempt.mode_rules.public:
        return True
    answers = audience_wanted.send(Attempt, attempt=attempt, user_id=player.user_id)
    return any(answer for _receiver, answer in answers)


def ranked(player: Player, challenge_id: UUID) -> Attempt | None:
    return ranked_at(player, [challenge_id]).get(challenge_id)


def ranked_at(player: Player, challenge_ids: list[UUID]) -> dict[UUID | None, Attempt]:
    """By challenge."""
    attempts = _ranked(player.user_id, challenge_ids) if player.user_id else []
    return {attempt.challenge_id: endings.up_to_date(attempt) for attempt in attempts}


def running_free(player: Player, game: str) -> Attempt | None:
    attempt = _first(list(Attempt.objects.of(player).running().filter(mode=Mode.FREE, game=game)))
    return attempt if attempt and not attempt.over else None


def _first(attempts: list[Attempt]) -> Attempt | None:
    return endings.up_to_date(attempts[0]) if attempts else None


@prepared
def _with_id(attempt_id: UUID) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(pk=attempt_id, game__in=settings.GAMES, user__deleted_at=None)
    return attempts.select_related("challenge", "user")


@prepared
def _ranked(user_id: int, challenge_ids: list[UUID]) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(user=user_id, mode=Mode.RANKED, challenge__in=challenge_ids)
    return attempts.select_related("challenge")
