"""What was possible in a game, and where it slipped. Position i is the one before move i."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from apps.engine.decks import Deck
from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.solver.lines import give_way, positions_along
from apps.solver.solve import solve_sunflower
from apps.solver.summit.plan import Plan
from apps.solver.summit.players import fair_score
from apps.solver.sunflower.board import board_of, stock_of
from apps.solver.sunflower.verdict import DEFAULT_BUDGET, QUICK_BUDGET, decide

COSTLIEST_MOVES = 3
FULL_SEARCHES = 2


def review(game: str, deck: Deck, line: list[Move], *, fair: int | None = None) -> dict[str, Any]:
    """`fair` is the deal's fair score, if known. Finding it is most of a Summit review's work."""
    reviewers: dict[str, Callable[..., dict[str, Any]]] = {
        Summit.game: partial(_review_summit, fair=fair),
        Sunflower.game: _review_sunflower,
    }
    return reviewers[game](deck, line)


def _review_summit(deck: Deck, line: list[Move], fair: int | None) -> dict[str, Any]:
    positions = positions_along(Summit.deal(deck), line)
    deal = positions[0]
    plan = Plan(deal)
    reachable = [plan.par(position) for position in positions]
    costs = [before - after for before, after in pairwise(reachable)]
    costliest = sorted(range(len(line)), key=lambda at: -costs[at])[:COSTLIEST_MOVES]
    return {
        "score": positions[-1].score,
        "par": reachable[0],
        "fair_score": fair_score(deal) if fair is None else fair,
        "winnable": plan.winnable(deal),
        "reachable": reachable,
        "costliest": [
            {
                "at": at,
                "move": line[at],
                "better": [*plan.best_run(positions[at]), DRAW][0],
                "cost": costs[at],
            }
            for at in costliest
            if costs[at]
        ],
        "best_line": plan.best_line(deal),
    }


def _review_sunflower(deck: Deck, line: list[Move]) -> dict[str, Any]:
    positions = positions_along(Sunflower.deal(deck), line)
    solution = solve_sunflower(positions[0])
    winnable, best_line = solution.winnable, solution.line
    last, next_is_lost = _last_winnable(positions, winnable)

    rescue = solve_sunflower(positions[last]).line if last else best_line
    if last and not winnable:
        winnable, best_line = True, _without_circles(positions[0], [*line[:last], *rescue])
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
    verdicts: dict[int, bool | None] = {0: deal_winnable}

    def judge(index: int, budget: int) -> bool | None:
        position = positions[index]
        verdicts[index] = decide(board_of(position), stock_of(position), budget).winnable
        return verdicts[index]

    last = 0 if deal_winnable else -1
    for searches_left in reversed(range(FULL_SEARCHES + 1)):
        beyond = min((at for at in verdicts if verdicts[at] is False), default=len(positions))
        probe = beyond - 1 if beyond == len(positions) else (last + beyond) // 2
        while last + 1 < beyond:
            last, beyond = (probe, beyond) if judge(probe, QUICK_BUDGET) else (last, probe)
            probe = (last + beyond) // 2
        undecided = 0 < beyond < len(positions) and verdicts[beyond] is None
        if not (undecided and searches_left and judge(beyond, DEFAULT_BUDGET)):
            break
        last = beyond
    return (last if last >= 0 else None), verdicts.get(last + 1) is False


def _without_circles(start: Sunflower, line: list[Move]) -> list[Move]:
    positions = positions_along(start, line)
    last_visit = {position: at for at, position in give_way(enumerate(positions))}
    kept, at = [], last_visit[start]
    while at < len(line):
        kept.append(line[at])
        at = last_visit[positions[at + 1]]
    return kept
