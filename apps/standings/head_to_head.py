"""How one player has done against others, on the challenges that both have a result in."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import OuterRef, Subquery

from apps.standings.models import Result

Outcomes = tuple[int, int, int]


def records(user_id: int, rival_ids: Sequence[int]) -> dict[int, Outcomes]:
    """How many the player has won, tied and lost. Each rival costs a look-up for each result."""
    # A void's results may take a while to withdraw, and a known deal counts on its own board only.
    own = Result.objects.filter(
        user=user_id,
        challenge__voided_at=None,
        challenge__known=False,
        challenge__game__in=settings.GAMES,
    )
    # A column for each rival. For a join, the database might walk the whole of each board.
    beside = Result.objects.filter(challenge=OuterRef("challenge")).order_by().values("sort_key")
    columns = [Subquery(beside.filter(user=rival_id)) for rival_id in rival_ids]
    rows = list(own.order_by().values_list("sort_key", *columns))
    return {
        rival_id: _outcomes((row[0], row[column]) for row in rows)
        for column, rival_id in enumerate(rival_ids, 1)
    }


def _outcomes(sort_keys: Iterable[tuple[int, int | None]]) -> Outcomes:
    leads = Counter((own > other) - (own < other) for own, other in sort_keys if other is not None)
    return leads[1], leads[0], leads[-1]
