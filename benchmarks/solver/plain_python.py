"""Summit's par at the deal, twice, in plain Python."""

from collections import deque
from functools import cache
from itertools import accumulate, product

from apps.engine.cards import RANK_OF
from apps.engine.summit import BONUS_PER_STOCK_CARD, POINTS_PER_RUN_STEP, Summit

NEXT_TO = {rank: (rank % 13 + 1, (rank - 2) % 13 + 1) for rank in range(1, 14)}
RUN_POINTS = [POINTS_PER_RUN_STEP * length * (length + 1) // 2 for length in range(1, 37)]

Scores = list[int]


def single_pass_par(deal: Summit) -> int:
    """The solver's own pass, less its test for winnability, written to suit Python.

    It shares lists where the kernel copies them, and scores only the draws that a card fits.
    """
    columns = [[0, *(RANK_OF[card] for card in column), 0] for column in deal.columns]
    draws = [RANK_OF[card] for card in (*reversed(deal.stock), deal.open)]
    fitting_draws = {
        rank: [left for left, drawn in enumerate(draws) if drawn in NEXT_TO[rank]]
        for rank in NEXT_TO
    }
    takes: list[deque[list[Scores]]] = [deque() for _ in columns]
    bonus = [BONUS_PER_STOCK_CARD * left for left in range(len(draws) + 1)]

    for heights in product(*(range(len(column) - 1) for column in columns)):
        openings = [0] * (len(draws) + 1)
        showing: dict[int, list[list[Scores]]] = {}
        for column, height, queue in zip(columns, heights, takes, strict=True):
            if height:
                endings = queue.popleft()
                showing.setdefault(column[height], []).append(endings)
                for left in fitting_draws[column[height]]:
                    best = openings[left + 1]
                    for more, ending in enumerate(endings):
                        if (points := RUN_POINTS[more] + ending[left]) > best:
                            best = points
                    openings[left + 1] = best
        stopping = list(accumulate(openings, max)) if showing else bonus

        for column, height, queue in zip(columns, heights, takes, strict=True):
            if taken := column[height + 1]:
                onward: list[Scores] = []
                for rank in NEXT_TO[taken]:
                    for endings in showing.get(rank, ()):
                        onward = _merged(onward, endings) if onward else endings
                queue.append([stopping, *onward])
    return stopping[-1]


def _merged(first: list[Scores], second: list[Scores]) -> list[Scores]:
    both = [
        [a if a > b else b for a, b in zip(one, other, strict=True)]
        for one, other in zip(first, second, strict=False)
    ]
    return both + first[len(both) :] + second[len(both) :]


def memoised_par(deal: Summit) -> int:
    """The textbook search: recursion over every reachable position, each worked out once."""
    columns = [[0, *(RANK_OF[card] for card in column)] for column in deal.columns]
    draws = [RANK_OF[card] for card in reversed(deal.stock)]

    @cache
    def ahead(heights: tuple[int, ...], open_rank: int, run: int, left: int) -> int:
        if not any(heights):
            return BONUS_PER_STOCK_CARD * left
        best = ahead(heights, draws[left - 1], 0, left - 1) if left else 0
        fitting = NEXT_TO[open_rank]
        for index, height in enumerate(heights):
            if (rank := columns[index][height]) in fitting:
                lower = (*heights[:index], height - 1, *heights[index + 1 :])
                points = POINTS_PER_RUN_STEP * (run + 1) + ahead(lower, rank, run + 1, left)
                best = max(best, points)
        return best

    par = ahead(tuple(map(len, deal.columns)), RANK_OF[deal.open], 0, len(draws))
    ahead.cache_clear()
    return par
