"""The boards that span challenges, all from ranked play."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import FloatField, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Cast, Round

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.storage.database import any_row
from apps.play.endings import expire_if_few
from apps.play.modes import Mode
from apps.standings.arithmetic import shared_ranks
from apps.standings.boards import PAGE_SIZE
from apps.standings.models import ALL_MODES, MonthTotal, PlayerTotal, Result, SiteTally
from apps.standings.tallies import tie_at

MIN_GAMES_FOR_WIN_RATE = 20
LATELY = timedelta(days=31)
# The fields of a player's total that are added up over the whole site.
SUMMED = ("played", "won", "total_score")


@dataclass(frozen=True)
class Row:
    rank: int
    player: str
    value: Any
    played: int
    is_bot: bool = False


@dataclass(frozen=True)
class SiteBoard:
    """Players by one figure, highest first. Equal figures share a rank."""

    source: QuerySet[Any]
    figure: str
    tallies: QuerySet[SiteTally]
    # A sort key is a whole number: the figure times this.
    scale: int = 1

    def total(self) -> int:
        return _sum(self.tallies)

    def in_order(self) -> QuerySet[Any]:
        return self.source.order_by(f"-{self.figure}", "user_id")

    def rows(self, page: int = 1, size: int = PAGE_SIZE) -> list[Row]:
        skipped, ordered = (page - 1) * size, self.in_order()
        sort_key, ahead = tie_at(self.tallies, skipped)
        if sort_key is not None:
            ordered = ordered.filter(**{f"{self.figure}__lte": Decimal(sort_key) / self.scale})
        ids = ordered.values("pk")[skipped - ahead : skipped - ahead + size]
        return self._ranked(self.source.model.objects.filter(pk__in=ids), ahead + 1, skipped)

    def among(self, user_ids: Iterable[int]) -> list[Row]:
        """Ranked again, as if there were nobody else."""
        return self._ranked(self.source.filter(user__in=user_ids))

    def row_of(self, user_id: int | None) -> Row | None:
        mine = self.source.filter(user_id=user_id) if user_id else self.source.none()
        sort_key = Cast(
            Round(OuterRef(self.figure) * self.scale, output_field=FloatField()), IntegerField()
        )
        better = self.tallies.filter(sort_key__gt=sort_key).values(
            sum=Func("count", function="SUM")
        )
        row = any_row(mine.values_list(Subquery(better), *self._columns))
        return row and Row(int(row[0] or 0) + 1, *row[1:])

    @property
    def _columns(self) -> tuple[str, ...]:
        return "user__username", self.figure, "played", "user__is_bot"

    def _ranked(self, source: QuerySet[Any], first_rank: int = 1, skipped: int = 0) -> list[Row]:
        # Sorted here, or the database might walk the whole table to find these few in order.
        columns = source.values_list("user_id", *self._columns)
        rows = sorted(columns, key=lambda row: (-row[2], row[0]))
        ranks = shared_ranks((row[2] for row in rows), first_rank=first_rank, skipped=skipped)
        return [Row(rank, *row[1:]) for rank, row in zip(ranks, rows, strict=True)]


def best_scores(game: str) -> SiteBoard:
    ranked = PlayerTotal.objects.filter(game=game, scope=Mode.RANKED)
    return SiteBoard(ranked, "best_score", _tallies(f"best_score:{game}"))


def month_totals(game: str, month: date) -> SiteBoard:
    totals = MonthTotal.objects.filter(game=game, month=month.replace(day=1))
    return SiteBoard(totals, "total_score", _tallies(f"month:{game}:{month:%Y-%m}"))


def win_rates(game: str) -> SiteBoard:
    regulars = PlayerTotal.objects.filter(
        game=game, scope=Mode.RANKED, played__gte=MIN_GAMES_FOR_WIN_RATE
    )
    return SiteBoard(regulars, "win_percent", _tallies(f"win_percent:{game}"), scale=100)


def catch_up(month: date) -> bool:
    """Ends the games that these boards lack. False while the worker has more to add or remove."""
    lately = Q(closes_at__gt=clock.now() - LATELY) | Q(day__year=month.year, day__month=month.month)
    stopped = dict(Challenge.objects.stopped().filter(lately).values_list("pk", "voided_at"))
    withdrawing = Result.objects.filter(challenge__in=[pk for pk in stopped if stopped[pk]])
    return expire_if_few(list(stopped)) and not withdrawing.exists()


def site_sum(game: str, field: str) -> int:
    return _sum(_tallies(f"{field}:{game}"))


def tallied(rows: Iterable[PlayerTotal | MonthTotal]) -> Counter[tuple[str, int]]:
    """What these rows add to the site's tallies, by figure and sort key."""
    counts: Counter[tuple[str, int]] = Counter()
    for row in rows:
        if isinstance(row, MonthTotal):
            counts[f"month:{row.game}:{row.month:%Y-%m}", row.total_score] += 1
        elif row.scope == ALL_MODES:
            counts.update({(f"{field}:{row.game}", 0): getattr(row, field) for field in SUMMED})
        elif row.scope == Mode.RANKED:
            counts[f"best_score:{row.game}", row.best_score or 0] += 1
            if row.played >= MIN_GAMES_FOR_WIN_RATE:
                counts[f"win_percent:{row.game}", int((row.win_percent or 0) * 100)] += 1
    return counts


def _tallies(figure: str) -> QuerySet[SiteTally]:
    return SiteTally.objects.filter(figure=figure)


def _sum(tallies: QuerySet[SiteTally]) -> int:
    return int(tallies.aggregate(sum=Sum("count", default=0))["sum"])
