"""Which review to offer a player."""

from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import IntegrityError
from django.db.models import QuerySet

from apps.accounts.players import Player
from apps.challenges.models import where_sealed
from apps.core import clock
from apps.core.storage.database import write_transaction
from apps.core.storage.prepared import prepared
from apps.play.models import Attempt, AttemptQuerySet
from apps.play.modes import Reveal, modes_where
from apps.reviews.models import Reading


def note_reading(player: Player, attempt: Attempt) -> None:
    if attempt.belongs_to(player) and attempt.is_played and not attempt.hides_cards_from_owner:
        with suppress(IntegrityError), write_transaction():  # Its account has just been deleted.
            Reading.objects.bulk_create([Reading(attempt_id=attempt.pk)], ignore_conflicts=True)


def unread_review(player: Player) -> Attempt | None:
    """The player's game whose review opened last, unless they have read it."""
    if player.user_id:
        latest = _last_ended(player.user_id) + _last_sealed(player.user_id)
    else:
        latest = list(_last(Attempt.objects.of(player)))
    newest = max(latest, key=_unlocked_at, default=None)
    return None if hasattr(newest, "reading") else newest


@prepared
def _last_ended(user_id: int) -> QuerySet[Attempt]:
    modes = modes_where(lambda rules: rules.reveal == Reveal.AT_END)
    return _last(Attempt.objects.filter(user=user_id, mode__in=modes))


@prepared
def _last_sealed(user_id: int) -> QuerySet[Attempt]:
    modes = modes_where(lambda rules: rules.reveal == Reveal.AT_SEALING)
    return _last(Attempt.objects.filter(where_sealed("challenge__"), user=user_id, mode__in=modes))


def _last(attempts: AttemptQuerySet) -> QuerySet[Attempt]:
    played = attempts.played().filter(game__in=settings.GAMES)
    return played.select_related("challenge", "reading").order_by("-began_at")[:1]


def _unlocked_at(attempt: Attempt) -> datetime:
    return attempt.challenge.seals_at if attempt.challenge else attempt.ended_at or clock.now()
