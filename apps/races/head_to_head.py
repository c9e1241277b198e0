"""How a player has fared against others, over the rounds that both have played."""

from collections import defaultdict
from collections.abc import Collection

from django.conf import settings

from apps.games.registry import GAMES
from apps.races.models import Entry
from apps.standings.head_to_head import Outcomes, outcomes_of


def records(user_id: int, rival_ids: Collection[int]) -> dict[int, Outcomes]:
    """By rival, for each of them."""
    own = Entry.objects.placed().filter(racer__user=user_id, attempt__game__in=settings.GAMES)
    theirs = Entry.objects.placed().filter(racer__user__in=rival_ids, round__in=own.values("round"))
    columns = ("round", "racer__user", "attempt__game", "attempt__score", "attempt__move_count")
    own_keys = {
        round_id: GAMES[game].sort_key(score, moves)
        for round_id, _user, game, score, moves in own.values_list(*columns)
    }
    pairs: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for round_id, rival_id, game, score, moves in theirs.values_list(*columns):
        if round_id in own_keys and rival_id != user_id:
            pairs[rival_id].append((own_keys[round_id], GAMES[game].sort_key(score, moves)))
    return {rival_id: outcomes_of(pairs[rival_id]) for rival_id in rival_ids}
