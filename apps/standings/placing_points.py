"""How the rounds of a race, and the dailies of a season, are added up."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from django.utils.formats import number_format

from apps.standings.arithmetic import Ranking, shared_ranks

Who = TypeVar("Who")


def placing_points(sort_keys: Mapping[Who, int]) -> dict[Who, float]:
    """One for taking part, one for each player beaten, and a half for each tie.

    Leave out whoever made no move. Halves are exact in a float, so sums can be compared.
    """
    ranking, points = Ranking(Counter(sort_keys.values())), {}
    for who, sort_key in sort_keys.items():
        rank, tied = ranking.rank_of(sort_key)
        beaten = len(sort_keys) - (rank - 1) - tied
        points[who] = 1 + beaten + (tied - 1) / 2
    return points


def ranks_by_points(points: Mapping[Who, float]) -> dict[Who, int]:
    """Best first. Equal totals share a rank, and keep the order in which they were given."""
    in_order = sorted(points, key=lambda who: -points[who])
    return dict(zip(in_order, shared_ranks(points[who] for who in in_order), strict=True))


def points_text(points: float) -> str:
    """As in chess: 2½, which keeps a column narrow and needs no decimal mark."""
    whole, half = divmod(int(points * 2), 2)
    return (number_format(whole, force_grouping=True) if whole or not half else "") + "½" * half
