"""Daily streaks. Counted when read, since a void changes those of absent players too."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from apps.challenges.models import Challenge, Disclosure, Kind
from apps.core import clock
from apps.core.storage.prepared import prepared
from apps.play.endings import expire_overdue
from apps.play.models import Attempt


@dataclass(frozen=True)
class Streak:
    current: int = 0
    longest: int = 0


def streak_of(user_id: int, game: str) -> Streak:
    return streaks_of(user_id, [game])[game]


def streaks_of(user_id: int, games: Iterable[str]) -> dict[str, Streak]:
    expire_overdue(user_id)
    kept = set(_days_with_results(user_id))
    dailies = _dailies_after(min(day for _, day in kept), user_id) if kept else []
    excused = {(game, day) for game, day, is_excused in dailies if is_excused}
    days = sorted(kept | {(game, day) for game, day, _ in dailies} - excused)
    return {game: _count(each in kept for each in days if each[0] == game) for game in games}


def _count(kept: Iterable[bool]) -> Streak:
    current = longest = 0
    for is_kept in kept:
        current = current + 1 if is_kept else 0
        longest = max(longest, current)
    return Streak(current, longest)


@prepared
def _days_with_results(user_id: int) -> QuerySet[Any, Any]:
    results = Attempt.objects.counted().for_boards().filter(user=user_id)
    return results.filter(challenge__kind=Kind.DAILY).values_list("game", "challenge__day")


@prepared
def _dailies_after(day: date, user_id: int) -> QuerySet[Any, Any]:
    # Days that cannot break a streak: those that can still be played, and those on which the
    # player could not have had a result that counts.
    running = Attempt.objects.running().for_boards().filter(user=user_id)
    excusing = (
        Q(closes_at__gt=clock.now())
        | Q(pk__in=running.values("challenge"))
        | Q(deck__in=Disclosure.objects.filter(user=user_id).values("deck"))
        | Q(known=True)
        | Q(voided_at__isnull=False)
    )
    dailies = Challenge.objects.visible().filter(kind=Kind.DAILY, day__gt=day)
    return dailies.values_list("game", "day", ExpressionWrapper(excusing, BooleanField()))
