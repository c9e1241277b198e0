from collections import defaultdict
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from apps.challenges import dailies
from apps.challenges.models import Challenge
from apps.core import clock
from apps.games.registry import GAMES
from apps.staff.views.base import StaffPage

DAYS_SHOWN = 28


class SchedulePage(StaffPage):
    template = "staff/schedule.html"

    def context(self) -> dict[str, Any]:
        days = [clock.today() + dailies.DAY * ahead for ahead in range(DAYS_SHOWN)]
        # A draft with no times of its own runs for a day from whenever it is published.
        waiting = Q(published=False, lasts_a_day=True)
        coming = Challenge.objects.filter(Q(closes_at__gt=clock.now()) | waiting)
        # Dailies by day and game; specials by the day on which they open.
        slots = defaultdict(list)
        for challenge in coming.order_by("opens_at"):
            day = challenge.day or max(days[0], clock.day_of(challenge.opens_at))
            slots[day, challenge.game if challenge.day else None].append(challenge)
        rows = [
            {
                "day": day,
                "dailies": [
                    {
                        "game": game,
                        "heading": GAMES[game].title,
                        "deals": slots[day, game],
                    }
                    for game in settings.GAMES
                ],
                "specials": slots[day, None],
            }
            for day in sorted({*days, *(day for day, _ in slots)})
        ]
        games = [GAMES[game].title for game in settings.GAMES]
        return {"title": _("Schedule"), "rows": rows, "games": games}
