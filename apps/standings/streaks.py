"""Daily streaks. Counted when read, since a void changes those of absent players too."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import BooleanField, ExpressionWrapper, Q

from apps.challenges.models import Challenge, Disclosure, Kind
from apps.core import clock
from apps.play.endings import expire_overdue
from apps.play.models import Attempt, AttemptQuerySet, Mode


@dataclass(frozen=True)
class Streak:
    current: int = 0
    longest: int = 0


def streak_of(user_id: int, game: str) -> Streak:
    return streaks_of(user_id, [game])[game]


def streaks_of(user_id: int, games: Iterable[str]) -> dict[str, Streak]:
    mine = Attempt.objects.filter(user_id=user_id, mode=Mode.RANKED)
    expire_overdue(mine)
    results = mine.counted()
    kept = {(game, day) for game, day in results.values_list("game", "challenge__day") if day}
    missed = _days_that_count(user_id, mine, min(day for _, day in kept)) - kept if kept else set()
    days = sorted(kept | missed)
    return {game: _count(each in kept for each in days if each[0] == game) for game in games}


def _days_that_count(user_id: int, mine: AttemptQuerySet, since: date) -> set[tuple[str, date]]:
    """Not those that can still be played, nor those on which no result could have counted."""
    excusing = (
        Q(closes_at__gt=clock.now())
        | Q(pk__in=mine.running().values("challenge"))
        | Q(deck__in=Disclosure.objects.filter(user_id=user_id).values("deck"))
        | Q(known=True)
        | Q(voided_at__isnull=False)
    )
    dailies = Challenge.objects.visible().filter(kind=Kind.DAILY, day__gt=since)
    rows = dailies.values_list("game", "day", ExpressionWrapper(excusing, BooleanField()))
    excused = {(game, day) for game, day, is_excused in rows if is_excused}
    return {(game, day) for game, day, _ in rows} - excused


def _count(kept: Iterable[bool]) -> Streak:
    current = longest = 0
    for is_kept in kept:
        current = current + 1 if is_kept else 0
        longest = max(longest, current)
    return Streak(current, longest)
