"""How one player has done against others, on the challenges that both have a result in."""

from collections import Counter
from collections.abc import Collection

from django.conf import settings
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Sign

from apps.challenges.models import Challenge
from apps.standings.models import Result


def records(user_id: int, rival_ids: Collection[int]) -> dict[int, tuple[int, int, int]]:
    """How many the player has won, tied and lost. It reads each result of each rival once."""
    # A void's results may take a while to withdraw, and a known deal counts on its own board only.
    uncounted = Q(voided_at__isnull=False) | Q(known=True) | ~Q(game__in=settings.GAMES)
    theirs = Result.objects.filter(user__in=rival_ids).exclude(
        challenge__in=Challenge.objects.filter(uncounted)
    )
    # Not a join, for which the database might walk the whole of each board.
    own = Result.objects.filter(user=user_id, challenge=OuterRef("challenge")).order_by()
    outcome = Sign(Subquery(own.values("sort_key")) - F("sort_key"))
    rows = theirs.order_by().values_list("user", outcome).annotate(n=Count("*"))
    counts = Counter({(rival, sign): count for rival, sign, count in rows})
    return {rival: (counts[rival, 1], counts[rival, 0], counts[rival, -1]) for rival in rival_ids}
