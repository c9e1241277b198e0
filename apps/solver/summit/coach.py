"""Splits a score into what the deal promised, the luck of each draw and the cost of each move."""

from statistics import fmean
from typing import TypedDict

from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit
from apps.solver.coaching import METHOD_VERSION, Advice, Coaching, KeyMove
from apps.solver.lines import positions_along
from apps.solver.summit.forecast import Forecast
from apps.solver.summit.reasons import reason_for

KEY_MOVES = 3
# A smaller cost is counted, but not called a mistake. An estimate must leave room for its error.
LEAST_MISTAKE, LEAST_ESTIMATED_MISTAKE = 15, 40
# Each cost of this size halves a decision's mark.
HALVING_COST = 40


class JudgedMove(TypedDict):
    move: Move
    better: Move | None
    cost: float
    luck: float
    decision: bool  # The legal moves differed in expected score.
    exact: bool


class SummitCoaching(Coaching):
    luck: float
    mistakes: float
    forfeited: float
    exact: bool
    moves: list[JudgedMove]


def coach(deal: Summit, line: list[Move]) -> SummitCoaching:
    positions, forecast = positions_along(deal, line), Forecast(deal)
    forecast.work_out_all()  # The deal's next player may go further.
    moves = [_judged(forecast, *played) for played in zip(positions, line, strict=False)]
    mistakes = [at for at, move in enumerate(moves) if move["cost"] >= _least(move["exact"])]
    mistakes.sort(key=lambda at: -moves[at]["cost"])
    return {
        "version": METHOD_VERSION,
        "expected": forecast.expected(deal),
        "luck": sum(move["luck"] for move in moves),
        "mistakes": sum(move["cost"] for move in moves),
        "forfeited": forecast.expected(positions[-1]) - positions[-1].score,
        "accuracy": accuracy([move["cost"] for move in moves if move["decision"]]),
        "exact": forecast.is_exact(deal),
        "moves": moves,
        "key_moves": [
            _key_move(forecast, positions[at], at, line[at]) for at in mistakes[:KEY_MOVES]
        ],
    }


def advise(deal: Summit, line: list[Move]) -> Advice:
    position, forecast = positions_along(deal, line)[-1], Forecast(deal)
    advice: Advice = {"move": None, "reason": None, "expected": forecast.expected(position)}
    if others := forecast.expected_by_move(position):
        move = advice["move"] = best_move(forecast, position)
        del others[move]
        rival = max(others, key=others.__getitem__, default=None)
        advice["reason"] = reason_for(forecast, position, move, rival)
    return advice


def best_move(forecast: Forecast, position: Summit) -> Move:
    return [*forecast.best_run(position), DRAW][0]


def accuracy(costs: list[float]) -> float | None:
    return round(fmean(100 * 0.5 ** (cost / HALVING_COST) for cost in costs), 1) if costs else None


def _judged(forecast: Forecast, position: Summit, move: Move) -> JudgedMove:
    expected = forecast.expected_by_move(position)
    best = max(expected.values())
    return {
        "move": move,
        "better": best_move(forecast, position) if expected[move] < best else None,
        "cost": best - expected[move],
        "luck": forecast.expected(position.play(move)) - expected[move] if move == DRAW else 0.0,
        "decision": min(expected.values()) < best,
        "exact": forecast.is_exact(position),
    }


def _key_move(forecast: Forecast, position: Summit, at: int, move: Move) -> KeyMove:
    expected, better = forecast.expected_by_move(position), best_move(forecast, position)
    least = _least(forecast.is_exact(position))
    return {
        "at": at,
        "move": move,
        "better": better,
        "cost": expected[better] - expected[move],
        "reason": reason_for(forecast, position, better, move),
        "good": [other for other in expected if expected[better] - expected[other] < least],
    }


def _least(exact: bool) -> int:
    return LEAST_MISTAKE if exact else LEAST_ESTIMATED_MISTAKE
