"""How one player has done against others, on the challenges that both have a result in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.db.models import OuterRef, Subquery

from apps.standings.models import Result


class Outcomes(NamedTuple):
    won: int = 0
    tied: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return sum(self)

    @property
    def shares(self) -> list[tuple[str, float, float]]:
        """For a bar: each outcome, with where it starts and its width, in percent."""
        widths = [100 * count / (self.played or 1) for count in self]
        return [(name, sum(widths[:at]), widths[at]) for at, name in enumerate(self._fields)]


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
        rival_id: outcomes_of((row[0], row[column]) for row in rows)
        for column, rival_id in enumerate(rival_ids, 1)
    }


def outcomes_of(sort_keys: Iterable[tuple[int, int | None]]) -> Outcomes:
    """Each pair is the player's sort key and the rival's, if the rival has one."""
    leads = Counter((own > other) - (own < other) for own, other in sort_keys if other is not None)
    return Outcomes(leads[1], leads[0], leads[-1])
