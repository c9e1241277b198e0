"""What each move cost. Position i is the one before move i."""

from itertools import pairwise
from typing import Any

from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit
from apps.solver.lines import positions_along
from apps.solver.solution import Review
from apps.solver.summit.plan import Plan

COSTLIEST_MOVES = 3


class SummitReview(Review):
    par: int
    fair_score: int
    reachable: list[int]
    costliest: list[dict[str, Any]]


def review(deal: Summit, line: list[Move], fair_score: int) -> SummitReview:
    positions = positions_along(deal, line)
    plan = Plan.shared(deal)
    reachable = [plan.par(position) for position in positions]
    costs = [before - after for before, after in pairwise(reachable)]
    costliest = sorted(range(len(line)), key=lambda at: -costs[at])[:COSTLIEST_MOVES]
    return {
        "score": positions[-1].score,
        "par": reachable[0],
        "fair_score": fair_score,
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
