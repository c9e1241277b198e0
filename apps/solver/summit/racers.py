"""The three bots that people race. Each plays one run between draws."""

from functools import partial
from random import Random

import numpy as np

from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit
from apps.solver.summit.forecast import NO_CLEARS
from apps.solver.summit.plan import Plan
from apps.solver.summit.runs import best_run, line_of_runs
from apps.solver.summit.search import ShapeValues
from apps.solver.summit.tableau import MOST_CARDS, Tableau

OVERLOOKED = 0.15
# A bot begins to plan once the columns hold no more than this many cards.
PLANS_FROM = {"medium": 24, "hard": MOST_CARDS}


def race_line(deal: Summit, strength: str, rng: Random) -> list[Move]:
    if strength not in PLANS_FROM:
        return line_of_runs(deal, partial(_any_run, rng=rng))
    plan = None

    def choose_run(position: Summit) -> list[Move]:
        nonlocal plan
        if not plan and position.stock and sum(map(len, position.columns)) <= PLANS_FROM[strength]:
            # It knows which cards the stock holds, as anyone who counts does, but not their order.
            plan = Plan(position, order_known=False)
        return plan.best_run(position) if plan else _longest_run(position)

    return line_of_runs(deal, choose_run)


def _any_run(position: Summit, rng: Random) -> list[Move]:
    """Takes any card that fits, but overlooks some while it can still draw."""
    run = []
    while plays := [
        move
        for move in position.legal()
        if move != DRAW and not (position.stock and rng.random() < OVERLOOKED)
    ]:
        run.append(rng.choice(plays))
        position = position.play(run[-1])
    return run


def _longest_run(position: Summit) -> list[Move]:
    """With no thought for what it leaves."""
    tableau = Tableau.of(position.columns)
    nothing_ahead = ShapeValues(np.zeros((tableau.strides[-1], 1), np.int16), NO_CLEARS)
    return best_run(tableau, nothing_ahead, position, lane=0).moves
