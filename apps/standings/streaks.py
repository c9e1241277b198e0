"""Daily streaks. Counted when read, since a void changes those of absent players too."""

from dataclasses import dataclass

from django.db.models import Q

from apps.challenges.models import Challenge, Disclosure
from apps.core import clock
from apps.play.endings import expire_overdue
from apps.play.models import Attempt, Mode


@dataclass(frozen=True)
class Streak:
    current: int = 0
    longest: int = 0


def streak_of(user_id: int, game: str) -> Streak:
    dailies = Challenge.objects.visible().dailies(game)
    mine = Attempt.objects.filter(user_id=user_id, game=game, mode=Mode.RANKED)
    expire_overdue(mine)
    kept = set(mine.counted().values_list("challenge__day", flat=True))

    # Days that cannot break a streak: those that can still be played, and those on which the
    # player could not have had a result that counts.
    excusing = (
        Q(closes_at__gt=clock.now())
        | Q(pk__in=mine.running().values("challenge"))
        | Q(deck__in=Disclosure.objects.filter(user_id=user_id).values("deck"))
        | Q(known=True)
        | Q(voided_at__isnull=False)
    )
    excused = set(dailies.filter(excusing).values_list("day", flat=True))

    current = longest = 0
    for day in dailies.order_by("day").values_list("day", flat=True).distinct():
        if day in kept:
            current += 1
            longest = max(longest, current)
        elif day not in excused:
            current = 0
    return Streak(current, longest)
