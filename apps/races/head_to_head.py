"""How a player has fared against others, over the rounds that both have played."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from apps.games.registry import GAMES
from apps.races.models import Entry


class Record(NamedTuple):
    won: int = 0
    tied: int = 0
    lost: int = 0


def records(user_id: int, rival_ids: Collection[int]) -> dict[int, Record]:
    """By rival, for each of them."""
    own = Entry.objects.placed().filter(racer__user=user_id)
    theirs = Entry.objects.placed().filter(racer__user__in=rival_ids, round__in=own.values("round"))
    columns = ("round", "racer__user", "attempt__game", "attempt__score", "attempt__move_count")
    own_keys = {
        round_id: GAMES[game].sort_key(score, moves)
        for round_id, _user, game, score, moves in own.values_list(*columns)
    }
    outcomes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for round_id, rival_id, game, score, moves in theirs.values_list(*columns):
        if round_id in own_keys and rival_id != user_id:
            lead = own_keys[round_id] - GAMES[game].sort_key(score, moves)
            outcomes[rival_id]["won" if lead > 0 else "lost" if lead < 0 else "tied"] += 1
    return {rival_id: Record(**outcomes[rival_id]) for rival_id in rival_ids}
