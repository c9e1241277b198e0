"""What a player could play next: one of today's dailies, or else tomorrow's."""

from datetime import date
from math import ceil
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse

from apps.challenges import dailies
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.play.models import Attempt


def next_deals(user_id: int | None, game: str) -> dict[str, Any]:
    """A game under way comes first, and then the `game` that was just played."""
    todays = _todays(clock.today(), user_id or 0)
    if len({each[0] for each in todays}) < len(settings.GAMES):
        dailies.open_challenges()  # Deals those that are missing.
        todays = _todays(clock.today(), user_id or 0)
    to_play = [
        {
            "game": its_game,
            "title": GAMES[its_game].title,
            "number": number,
            "path": reverse("pages:daily", args=[its_game]),
            "under_way": ending == "",
        }
        for its_game, number, _day, _closes_at, voided_at, ending in todays
        if not (voided_at or ending)
    ]
    at = dailies.next_deal_at((day, closes_at) for _game, _number, day, closes_at, *_ in todays)
    return {
        "next_daily": min(
            to_play, key=lambda each: (not each["under_way"], each["game"] != game), default=None
        ),
        "next_deal_in": ceil((at - clock.now()).total_seconds()),
    }


@prepared
def _todays(today: date, user_id: int) -> QuerySet[Any, Any]:
    """Each with the ending of the player's attempt: empty while it runs, and null without one."""
    own = Attempt.objects.for_boards().filter(challenge=OuterRef("pk"), user=user_id)
    todays = Challenge.objects.visible().filter(closes_at__gt=clock.now(), day__gte=today)
    return todays.order_by("game").values_list(
        "game", "number", "day", "closes_at", "voided_at", Subquery(own.values("ending")[:1])
    )
