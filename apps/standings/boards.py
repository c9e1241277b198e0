"""Reads a challenge's leaderboard, for the page, the API and the socket alike."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Q, QuerySet, Sum

from apps.challenges.models import Challenge
from apps.core.database import any_row
from apps.play.endings import expire_if_few
from apps.play.models import Attempt
from apps.standings.figures import Ranking, band, shared_ranks
from apps.standings.models import Result, Tally
from apps.standings.tallies import by_merit, size_of, tie_at

PAGE_SIZE = 50


class Entry(TypedDict):
    rank: int
    player: str
    score: int
    moves: int
    won: bool
    attempt: str | None


@dataclass(frozen=True)
class Placing:
    entry: Entry
    total: int
    # The share of the other players who did worse; None for a player alone on the board.
    percentile: int | None


def topic_of(challenge_id: UUID) -> str:
    return f"board:{challenge_id}"


class Leaderboard:
    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self.sealed = challenge.sealed
        # False for a while after sealing, when the worker has many unfinished games to end.
        self.is_complete = (
            not self.sealed
            or challenge.voided
            or expire_if_few(Attempt.objects.left_at([challenge]))
        )
        # Read before the entries, so that they are never older than the version says.
        size = size_of(challenge.pk)
        # Sealing and voiding change what the board shows, so each counts as a change.
        self.version = size.version + self.sealed + challenge.voided
        self.total = 0 if challenge.voided else size.total
        self.results = self._of_this_board(Result.objects.all())
        self.tallies = self._of_this_board(Tally.objects.all())

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))

    def document(self, page: int = 1) -> dict[str, Any]:
        return {"version": self.version, "total": self.total, "entries": self.entries(page)}

    def entries(self, page: int = 1) -> list[Entry]:
        skipped = (page - 1) * PAGE_SIZE
        if page > self.pages:
            return []
        merit, ahead = tie_at(self.tallies, skipped)
        results = self.results if merit is None else self.results.filter(merit__lte=merit)
        ids = results.values("pk")[skipped - ahead : skipped - ahead + PAGE_SIZE]
        return self.ranked(Result.objects.filter(pk__in=ids), ahead + 1, skipped)

    def ranked(
        self, results: QuerySet[Result], first_rank: int = 1, skipped: int = 0
    ) -> list[Entry]:
        rows = sorted(self._rows(results), key=lambda row: (-row.merit, row.finished_at, row.pk))
        ranks = shared_ranks((row.merit for row in rows), first_rank=first_rank, skipped=skipped)
        return [self._entry(row, rank) for row, rank in zip(rows, ranks, strict=True)]

    def placing(self, user_id: int | None) -> Placing | None:
        rows = list(self._rows(self.results.filter(user_id=user_id))) if user_id else []
        if not rows:
            return None
        mine = rows[0].merit
        counts = self.tallies.filter(merit__gte=mine).aggregate(
            ahead=Sum("count", filter=Q(merit__gt=mine), default=0), through=Sum("count", default=1)
        )
        total = max(self.total, counts["through"])
        percentile = 100 * (total - counts["through"]) // (total - 1) if total > 1 else None
        return Placing(self._entry(rows[0], counts["ahead"] + 1), total, percentile)

    def page_of(self, user_id: int | None) -> int | None:
        mine = any_row(self.results.filter(user_id=user_id)) if user_id else None
        if mine is None:
            return None
        better = self.tallies.filter(merit__gt=mine.merit).aggregate(n=Sum("count", default=0))
        earlier = Q(finished_at__lt=mine.finished_at) | Q(
            finished_at=mine.finished_at, pk__lt=mine.pk
        )
        ahead: int = better["n"] + self.results.filter(earlier, merit=mine.merit).count()
        return ahead // PAGE_SIZE + 1

    def spread(self) -> dict[int, int]:
        """How many results fall in each band of scores, by the band's lowest score."""
        bands: Counter[int] = Counter()
        for score, count in self.tallies.values_list("score").annotate(Sum("count")):
            bands[band(self.challenge.game, score)] += count
        return dict(sorted((+bands).items()))

    def ranking(self) -> Ranking:
        return Ranking(by_merit(self.tallies))

    def _of_this_board(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """A void empties the board at once, however long its results take to withdraw."""
        return rows.none() if self.challenge.voided else rows.filter(challenge=self.challenge)

    def _rows(self, results: QuerySet[Result]) -> Iterable[Any]:
        """Unsorted, or the database might walk the whole board to find these few in order."""
        fields = ("merit", "finished_at", "pk", "user__username", "score", "moves", "won")
        return results.order_by().values_list(*fields, named=True)

    def _entry(self, row: Any, rank: int) -> Entry:
        return {
            "rank": rank,
            "player": row.user__username,
            "score": row.score,
            "moves": row.moves,
            "won": row.won,
            "attempt": str(row.pk) if self.sealed else None,
        }
