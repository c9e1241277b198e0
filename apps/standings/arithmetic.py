"""The arithmetic of ranks and statistics."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from itertools import accumulate


def shared_ranks(
    sort_keys: Iterable[object], *, first_rank: int = 1, skipped: int = 0
) -> Iterator[int]:
    """Ranks 1, 2, 2, 4 for keys in order. A later page passes its first rank and its offset."""
    rank, previous = first_rank, None
    for place, value in enumerate(sort_keys, skipped + 1):
        if previous is not None and value != previous:
            rank = place
        previous = value
        yield rank


class Ranking:
    """The rank that any sort key has on a board, given how many results have each."""

    def __init__(self, counts: Mapping[int, int] | None = None) -> None:
        self.counts = counts or {}
        self.keys = sorted(-sort_key for sort_key in self.counts)
        self.ranks = list(accumulate((self.counts[-key] for key in self.keys), initial=1))

    def rank_of(self, sort_key: int) -> tuple[int, int]:
        """The rank, and how many results share it."""
        return self.ranks[bisect_left(self.keys, -sort_key)], self.counts.get(sort_key, 0)


def ratio(amount: int, games: int) -> Decimal | None:
    """To two decimals, with halves rounded up."""
    return (Decimal(amount) / games).quantize(Decimal("0.01"), ROUND_HALF_UP) if games else None


def win_percent(won: int, played: int) -> Decimal | None:
    return ratio(100 * won, played)
