"""Reads a player's statistics, and what they are compared with."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet

from apps.accounts.players import Player
from apps.core.prepared import prepared
from apps.play.endings import expire_overdue, recount
from apps.play.models import Attempt
from apps.standings import tables
from apps.standings.figures import ratio, win_percent
from apps.standings.models import Record, Result, Scope


@dataclass(frozen=True)
class Figures:
    """The four figures that Mount Sunflower's inventor kept."""

    name: str
    played: int
    won: int
    average_score: Decimal | None

    @property
    def win_percent(self) -> Decimal | None:
        return win_percent(self.won, self.played)


PUBLISHED_SUNFLOWER_RECORDS = (
    Figures("Randy Rasa", 1_186, 735, Decimal("35.20")),
    Figures("His wife", 9_974, 5_138, Decimal("30.33")),
)


def records_of(user_id: int) -> dict[str, dict[str, Record]]:
    """By game, then by scope. Where the player has no games, the record is an empty one."""
    expire_overdue(user_id)
    voided = Result.objects.filter(user_id=user_id, challenge__voided_at__isnull=False)
    for attempt_id in voided.order_by().values_list("pk", flat=True):
        recount(attempt_id)
    stored = {(r.game, r.scope): r for r in Record.objects.filter(user_id=user_id)}
    return {
        game: {
            scope: stored.get((game, scope)) or Record(user_id=user_id, game=game, scope=scope)
            for scope in Scope.values
        }
        for game in settings.GAMES
    }


@dataclass(frozen=True)
class Best:
    score: int | None
    attempt_id: UUID | None


def best_of(player: Player, game: str) -> Best:
    """A guest has no records, and few enough games to look through."""
    if player.user_id:
        best = next(iter(_recorded_best(player.user_id, game)), None)
    else:
        games = Attempt.objects.of(player).counted().filter(game=game)
        best = games.order_by("-score", "began_at").values_list("score", "pk").first()
    return Best(*best or (None, None))


@prepared
def _recorded_best(user_id: int, game: str) -> QuerySet[Any, Any]:
    records = Record.objects.filter(user=user_id, game=game, scope=Scope.ALL)
    return records.values_list("best_score", "best_attempt_id")


def site_figures(game: str) -> Figures:
    """Everyone's games together."""
    played, won, total_score = (tables.site_sum(game, field) for field in tables.SUMMED)
    return Figures("This site", played, won, ratio(total_score, played))
