"""A voided daily may be replaced by another for the same day, and that one in its turn."""

from collections.abc import Iterable
from datetime import date

from django.db.models import QuerySet

from apps.challenges.models import Challenge, Source
from apps.core.storage.prepared import prepared


def replaces(later: Challenge, earlier: Challenge) -> bool:
    if not (earlier.day and earlier.voided_at):
        return False
    is_same_day = (later.game, later.day) == (earlier.game, earlier.day)
    return is_same_day and (later.voided_at is None or later.voided_at > earlier.voided_at)


def is_replaced(challenge: Challenge, among: Iterable[Challenge] | None = None) -> bool:
    if among is None:
        among = dailies_beside(challenge) if challenge.voided else ()
    return any(replaces(other, challenge) for other in among)


def dailies_beside(challenge: Challenge) -> list[Challenge]:
    """The others of its game and day. The daily task replaces nothing, so most need no query."""
    if not challenge.day or (challenge.source == Source.SERVICE and not challenge.voided):
        return []
    return [daily for daily in _dailies(challenge.game, challenge.day) if daily != challenge]


@prepared
def _dailies(game: str, day: date) -> QuerySet[Challenge]:
    return Challenge.objects.visible().dailies(game).filter(day=day).order_by("opens_at")
