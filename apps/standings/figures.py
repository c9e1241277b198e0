"""The arithmetic of ranks and statistics."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from itertools import accumulate

from apps.engine.playthrough import MAX_LOG
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower

# How wide a bar of a score histogram is.
BAND_WIDTH = {Summit.game: 200, Sunflower.game: 4}


def merit(game: str, score: int, moves: int) -> int:
    """The one ranking rule, as a number: higher is better, and equal merits share a rank."""
    return score * (MAX_LOG + 1) - moves if game == Sunflower.game else score


def shared_ranks(
    merits: Iterable[object], *, first_rank: int = 1, skipped: int = 0
) -> Iterator[int]:
    """Ranks 1, 2, 2, 4 for merits in order. A later page passes its first rank and its offset."""
    rank, previous = first_rank, None
    for place, value in enumerate(merits, skipped + 1):
        if previous is not None and value != previous:
            rank = place
        previous = value
        yield rank


class Ranking:
    """The rank that any merit has on a board, given how many results have each."""

    def __init__(self, counts: Mapping[int, int] | None = None) -> None:
        self.counts = counts or {}
        self.keys = sorted(-merit for merit in self.counts)
        self.ranks = list(accumulate((self.counts[-key] for key in self.keys), initial=1))

    def place_of(self, merit: int) -> tuple[int, int]:
        """The rank, and how many results share it."""
        return self.ranks[bisect_left(self.keys, -merit)], self.counts.get(merit, 0)


def ratio(amount: int, games: int) -> Decimal | None:
    """To two decimals, with halves rounded up."""
    return (Decimal(amount) / games).quantize(Decimal("0.01"), ROUND_HALF_UP) if games else None


def win_percent(won: int, played: int) -> Decimal | None:
    return ratio(100 * won, played)


def band(game: str, score: int) -> int:
    return score - score % BAND_WIDTH[game]
