"""The boards that span challenges, all from ranked play."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery

from apps.engine.sunflower import Sunflower
from apps.standings.boards import PAGE_SIZE
from apps.standings.figures import shared_ranks
from apps.standings.models import MonthTotal, Record, Scope

MIN_GAMES_FOR_WIN_RATE = 20


@dataclass(frozen=True)
class Row:
    rank: int
    player: str
    value: Any
    played: int


@dataclass(frozen=True)
class Table:
    """Players by one figure, highest first. Equal figures share a rank."""

    source: QuerySet[Any]
    figure: str

    def total(self) -> int:
        return self.source.count()

    def rows(self, page: int = 1, size: int = PAGE_SIZE) -> list[Row]:
        skipped = (page - 1) * size
        ordered = self.source.order_by(f"-{self.figure}", "user_id")
        columns = ordered.values_list("user__username", self.figure, "played")
        rows = list(columns[skipped : skipped + size])
        first_rank = self._rank_of(rows[0][1]) if rows and skipped else 1
        ranks = shared_ranks((row[1] for row in rows), first_rank=first_rank, skipped=skipped)
        return [Row(rank, *row) for rank, row in zip(ranks, rows, strict=True)]

    def row_of(self, user_id: int | None) -> Row | None:
        better = self.source.filter(**{f"{self.figure}__gt": OuterRef(self.figure)})
        ahead = Subquery(better.values(ahead=Func("pk", function="COUNT")), IntegerField())
        mine = self.source.filter(user_id=user_id) if user_id else self.source.none()
        row = mine.values_list(ahead + 1, "user__username", self.figure, "played").first()
        return Row(*row) if row else None

    def _rank_of(self, value: Any) -> int:
        return self.source.filter(**{f"{self.figure}__gt": value}).count() + 1


def best_scores(game: str) -> Table:
    return Table(Record.objects.filter(game=game, scope=Scope.RANKED), "best_score")


def month_totals(game: str, month: date) -> Table:
    return Table(MonthTotal.objects.filter(game=game, month=month.replace(day=1)), "total_score")


def sunflower_win_rates() -> Table:
    regulars = Record.objects.filter(
        game=Sunflower.game, scope=Scope.RANKED, played__gte=MIN_GAMES_FOR_WIN_RATE
    )
    return Table(regulars, "win_percent")
