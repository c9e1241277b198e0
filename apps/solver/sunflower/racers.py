"""The three bots that people race: the expert bot, and the same with shorter sight."""

import numpy as np

from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.solver.sunflower.expert import LOOKAHEAD, Expert
from apps.solver.sunflower.layout import layout_of, moves_of, stock_of

LOOKAHEADS = {"easy": 15, "medium": 40, "hard": LOOKAHEAD}


def race_line(deal: Sunflower, strength: str) -> list[Move]:
    expert = Expert(stock_of(deal), LOOKAHEADS[strength])
    plan = expert.plan(layout_of(deal))
    actions = plan.actions
    while plan.shows_card:
        plan = expert.plan(np.frombuffer(plan.end, np.uint8))
        actions += plan.actions
    return moves_of(deal, actions)
