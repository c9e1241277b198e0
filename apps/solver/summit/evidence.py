"""Weighs a line as a scout's against the same line as an honest player's.

Both are taken to prefer better moves, and now and then to slip. They differ in what they take to
be better: the scout goes by the score that the true order allows, and the other by the forecast.
The weight is the logarithm of how much likelier the line is from the scout.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np

from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.solver.coaching import Evidence, ScoutedMove
from apps.solver.lines import positions_along
from apps.solver.summit.coach import best_move
from apps.solver.summit.forecast import Forecast
from apps.solver.summit.plan import Plan

MOVES_SHOWN = 5
# Or one game played badly on purpose would hide four scouted ones.
LEAST_WEIGHT = -3.0


class Skill(NamedTuple):
    spread: float  # A move that is this many points worse is e times less likely.
    slips: float  # The share of moves that are made at random.

    def log_chance(self, move: Move, scores: dict[Move, float]) -> float:
        best = max(scores.values())
        likings = {other: exp((score - best) / self.spread) for other, score in scores.items()}
        chosen = likings[move] / sum(likings.values())
        return log((1 - self.slips) * chosen + self.slips / len(scores))


SCOUT = Skill(3, 0.01)
# An honest player is as likely to be any of these, so weak play is no evidence.
HONEST = (Skill(2, 0.005), Skill(10, 0.02), Skill(40, 0.1), Skill(40, 1))


def evidence(deal: Summit, line: list[Move]) -> Evidence:
    forecast, plan = Forecast(deal), Plan.shared(deal)
    as_scout, as_honest, telling = 0.0, np.zeros(len(HONEST)), list[ScoutedMove]()
    for at, (position, move) in enumerate(zip(positions_along(deal, line), line, strict=False)):
        expected = forecast.expected_by_move(position)
        possible = {other: float(plan.par(position.play(other))) for other in expected}
        as_scout += SCOUT.log_chance(move, possible)
        as_honest += [skill.log_chance(move, expected) for skill in HONEST]
        better = best_move(forecast, position)
        cost, gain = expected[better] - expected[move], possible[move] - possible[better]
        if cost > 0 and gain > 0:
            telling.append({"at": at, "move": move, "better": better, "cost": cost, "gain": gain})
    weight = as_scout - float(np.logaddexp.reduce(as_honest)) + log(len(HONEST))
    telling.sort(key=lambda move: -move["cost"] - move["gain"])
    return {"weight": round(max(weight, LEAST_WEIGHT), 2), "moves": telling[:MOVES_SHOWN]}
