"""Placing points. They are counted from the attempts at each reading, and never stored."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.races import bots
from apps.races.models import Entry, Race, Racer
from apps.standings.placing_points import placing_points, ranks_by_points


@dataclass(frozen=True, slots=True)
class Standing:
    racer_id: int
    user_id: int | None
    name: str
    bot: str
    left: bool
    points: float
    rank: int
    # One of the race's own, or an account that is marked as one.
    is_bot: bool


def standings(race: Race) -> list[Standing]:
    """Best first, and then in the order in which they joined."""
    racers = {racer_id: rest for racer_id, *rest in _racers(race.pk)}
    totals = dict.fromkeys(racers, 0.0)
    for points in _points_by_round(race):
        for racer_id in points.keys() & totals.keys():
            totals[racer_id] += points[racer_id]
    table = []
    for racer_id, rank in ranks_by_points(totals).items():
        user_id, username, is_marked, bot, left = racers[racer_id]
        name, is_bot = username or bots.NAMES[bot], bool(bot or is_marked)
        table.append(Standing(racer_id, user_id, name, bot, left, totals[racer_id], rank, is_bot))
    return table


def _points_by_round(race: Race) -> list[dict[int, float]]:
    """For each round that has ended, by racer."""
    sort_keys: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for number, racer_id, score, moves in _results(race.pk) if race.round else ():
        sort_keys[number][racer_id] = GAMES[race.game].sort_key(score, moves)
    return [placing_points(keys) for keys in sort_keys.values()]


@prepared
def _racers(race_id: UUID) -> QuerySet[Racer, tuple[Any, ...]]:
    racers = Racer.objects.filter(race=race_id).standing().order_by("pk")
    return racers.values_list("pk", "user", "user__username", "user__is_bot", "bot", "left")


@prepared
def _results(race_id: UUID) -> QuerySet[Entry, tuple[int, int, int, int]]:
    placed = Entry.objects.filter(round__race=race_id).placed()
    return placed.values_list("round__number", "racer", "attempt__score", "attempt__move_count")
