"""Finds attempts for those who may see them, ended first if their time has run out."""

from uuid import UUID

from django.conf import settings

from apps.accounts.players import Player
from apps.core.database import any_row
from apps.core.refusals import Forbidden, NotFound
from apps.play import endings
from apps.play.models import Attempt, AttemptQuerySet, Mode

_NOT_FOUND = "There is no such attempt, or it is someone else's."


def owned(player: Player, attempt_id: UUID) -> Attempt:
    attempt = _first(Attempt.objects.of(player).filter(pk=attempt_id, game__in=settings.GAMES))
    if attempt is None or (attempt.user and attempt.user.deleted_at):
        raise NotFound(_NOT_FOUND)
    if attempt.user and not attempt.user.is_active:
        raise Forbidden("This account is suspended.")
    return attempt


def readable(player: Player, attempt_id: UUID) -> Attempt:
    attempts = Attempt.objects.filter(pk=attempt_id, game__in=settings.GAMES)
    attempt = _first(attempts.filter(user__deleted_at=None))
    if attempt is None or not (attempt.belongs_to(player) or attempt.is_public):
        raise NotFound(_NOT_FOUND)
    return attempt


def ranked(player: Player, challenge_id: UUID) -> Attempt | None:
    return _first(Attempt.objects.of(player).filter(mode=Mode.RANKED, challenge_id=challenge_id))


def running_free(player: Player, game: str) -> Attempt | None:
    attempt = _first(Attempt.objects.of(player).running().filter(mode=Mode.FREE, game=game))
    return attempt if attempt and not attempt.over else None


def _first(attempts: AttemptQuerySet) -> Attempt | None:
    attempt = any_row(attempts.select_related("challenge", "user"))
    return attempt and endings.up_to_date(attempt)
