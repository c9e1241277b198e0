"""Weighs a line as a scout's against the same line as an honest player's.

Both are taken to prefer better moves, and now and then to slip. They differ in what they take to
be better: the scout goes by the score that the true order allows, and the other by the forecast.
"""

from math import exp, log

from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.solver.coaching import Evidence, ScoutedMove
from apps.solver.lines import positions_along
from apps.solver.summit.coach import best_move
from apps.solver.summit.forecast import Forecast
from apps.solver.summit.plan import Plan

MOVES_SHOWN = 5
# A move that is this many points worse is e times less likely.
SPREAD = 30
SLIPS = 0.1


def evidence(deal: Summit, line: list[Move]) -> Evidence:
    forecast, plan = Forecast(deal), Plan.shared(deal)
    weight, telling = 0.0, list[tuple[float, ScoutedMove]]()
    for at, (position, move) in enumerate(zip(positions_along(deal, line), line, strict=False)):
        expected = forecast.expected_by_move(position)
        possible = {other: float(plan.par(position.play(other))) for other in expected}
        ratio = log(_chance(move, possible) / _chance(move, expected))
        weight += ratio
        better = best_move(forecast, position)
        cost, gain = expected[better] - expected[move], possible[move] - possible[better]
        if cost > 0 and gain > 0:
            telling.append(
                (ratio, {"at": at, "move": move, "better": better, "cost": cost, "gain": gain})
            )
    telling.sort(key=lambda pair: -pair[0])
    return {"weight": round(weight, 2), "moves": [move for _, move in telling[:MOVES_SHOWN]]}


def _chance(move: Move, scores: dict[Move, float]) -> float:
    best = max(scores.values())
    likings = {other: exp((score - best) / SPREAD) for other, score in scores.items()}
    return (1 - SLIPS) * likings[move] / sum(likings.values()) + SLIPS / len(scores)
