"""The leaders of stored tables. A season that nobody played has none."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from apps.core.storage.database import write_turn
from apps.core.storage.prepared import prepared
from apps.leagues.models import Membership
from apps.seasons.models import Season, Standing


@dataclass(frozen=True)
class Crown:
    season: Season
    champions: list[Standing]

    @property
    def user_ids(self) -> list[int | None]:
        return [champion.user_id for champion in self.champions]


def crowns_of(seasons: Iterable[Season]) -> list[Crown]:
    crowns = {season.pk: Crown(season, []) for season in seasons}
    for champion in _champions().filter(season__in=crowns).select_related("user").defer("days"):
        crowns[champion.season_id].champions.append(champion)
    return list(crowns.values())


def untold(user_id: int) -> list[Season]:
    """The seasons that the player has won and not yet looked at, in leagues that they are in."""
    return _untold(user_id)


def note_told(season: Season, user_id: int) -> None:
    if (untold_yet := _champions().filter(season=season, user=user_id, told=False)).exists():
        with write_turn():
            untold_yet.update(told=True)


def _champions() -> QuerySet[Standing]:
    return Standing.objects.filter(rank=1, points__gt=0)


@prepared
def _untold(user_id: int) -> QuerySet[Season]:
    won = _champions().filter(user=user_id, told=False).values("season")
    is_member = Membership.objects.filter(league=OuterRef("league"), user=user_id)
    return Season.objects.filter(Exists(is_member), pk__in=won).select_related("league")
