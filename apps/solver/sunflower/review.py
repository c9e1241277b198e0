"""Which move lost the game. Position i is the one before move i."""

from typing import Any

from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.solver.lines import positions_along, releasing_gil
from apps.solver.solution import Review
from apps.solver.sunflower.decide import DEFAULT_BUDGET, QUICK_BUDGET, decide, solve_within
from apps.solver.sunflower.layout import layout_of, stock_of

FULL_SEARCHES = 2


class SunflowerReview(Review):
    last_winnable: int | None
    losing_move: dict[str, Any] | None
    rescue: list[Move]


def review(deal: Sunflower, line: list[Move]) -> SunflowerReview:
    positions = positions_along(deal, line)
    solution = solve_within(deal)
    winnable, best_line = solution.winnable, solution.line
    last, next_is_lost = _last_winnable(positions, winnable)

    rescue = solve_within(positions[last]).line if last else best_line
    if last and not winnable:
        winnable, best_line = True, _without_loops(deal, [*line[:last], *rescue])
    losing_move = None
    if last is not None and next_is_lost:
        losing_move = {"at": last, "move": line[last], "better": rescue[0]}
    return {
        "score": positions[-1].score,
        "winnable": winnable,
        "last_winnable": last,
        "losing_move": losing_move,
        "best_line": best_line,
        "rescue": rescue,
    }


def _last_winnable(
    positions: list[Sunflower], deal_winnable: bool | None
) -> tuple[int | None, bool]:
    """The last position found winnable, and whether the one after it is proved lost.

    Every position before a winnable one is winnable, so this bisects with short searches. If they
    leave the boundary undecided, a full search settles it or moves it on.
    """
    if deal_winnable is False:
        return None, False
    decisions: dict[int, bool | None] = {0: deal_winnable}

    def decide_at(index: int, budget: int) -> bool | None:
        position = positions[index]
        decisions[index] = decide(layout_of(position), stock_of(position), budget).winnable
        return decisions[index]

    last = 0 if deal_winnable else -1
    for searches_left in reversed(range(FULL_SEARCHES + 1)):
        beyond = min((at for at in decisions if decisions[at] is False), default=len(positions))
        probe = beyond - 1 if beyond == len(positions) else (last + beyond) // 2
        while last + 1 < beyond:
            last, beyond = (probe, beyond) if decide_at(probe, QUICK_BUDGET) else (last, probe)
            probe = (last + beyond) // 2
        undecided = 0 < beyond < len(positions) and decisions[beyond] is None
        if not (undecided and searches_left and decide_at(beyond, DEFAULT_BUDGET)):
            break
        last = beyond
    return (last if last >= 0 else None), decisions.get(last + 1) is False


def _without_loops(start: Sunflower, line: list[Move]) -> list[Move]:
    positions = positions_along(start, line)
    last_visit = {position: at for at, position in releasing_gil(enumerate(positions))}
    kept, at = [], last_visit[start]
    while at < len(line):
        kept.append(line[at])
        at = last_visit[positions[at + 1]]
    return kept
