"""The rounds that have ended, with their cards and results. Every racer asks at the same moment."""

import json
from collections import defaultdict
from threading import Lock
from typing import Any
from uuid import UUID

from cachetools import TTLCache, cached
from django.db.models import QuerySet

from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.play.models import Ending
from apps.races import bots
from apps.races.documents import Document
from apps.races.models import Entry, Race, Round
from apps.standings.placing_points import placing_points, ranks_by_points

CHARACTERS_KEPT, KEPT_SECONDS = 5_000_000, 60

_texts: TTLCache[object, str] = TTLCache(CHARACTERS_KEPT, KEPT_SECONDS, getsizeof=len)


@cached(_texts, key=lambda race: (race.pk, race.version), lock=Lock())
def rounds_text(race: Race) -> str:
    """JSON. Whatever changes it raises the stored race's version."""
    rounds, results = _rounds(race.pk), defaultdict(list)
    for round_id, username, is_marked, bot, attempt_id, score, moves, ending in _results(race.pk):
        results[round_id].append(
            {
                "player": username or bots.NAMES[bot],
                "bot": bot or None,
                "is_bot": bool(bot or is_marked),
                "score": score,
                "moves": moves,
                "won": ending == Ending.WON,
                "attempt": str(attempt_id),
            }
        )
    documents = [
        {
            "number": round.number,
            "commitment": round.commitment,
            "seed": round.seed,
            "deck": round.deck,
            "results": _ranked(race.game, results[round.pk]),
        }
        for round in rounds
    ]
    return json.dumps(documents, separators=(",", ":"))


def _ranked(game: str, results: list[Document]) -> list[Document]:
    sort_keys = (GAMES[game].sort_key(each["score"], each["moves"]) for each in results)
    points = placing_points(dict(enumerate(sort_keys)))
    ranks = ranks_by_points(points)
    return [results[at] | {"rank": rank, "points": points[at]} for at, rank in ranks.items()]


@prepared
def _rounds(race_id: UUID) -> QuerySet[Round]:
    return Round.objects.filter(race=race_id, over=True).order_by("number")


@prepared
def _results(race_id: UUID) -> QuerySet[Entry, tuple[Any, ...]]:
    placed = Entry.objects.filter(round__race=race_id).placed()
    return placed.order_by("attempt__ended_at", "racer").values_list(
        *("round", "racer__user__username", "racer__user__is_bot", "racer__bot", "attempt"),
        *("attempt__score", "attempt__move_count", "attempt__ending"),
    )
