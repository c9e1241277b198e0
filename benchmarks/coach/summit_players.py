"""Simulated Summit players: honest ones of several strengths, and scouts who know the stock."""

from collections.abc import Callable
from functools import partial
from random import Random

from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit
from apps.solver.summit.bot import bot_moves
from apps.solver.summit.coach import best_move
from apps.solver.summit.forecast import Forecast
from apps.solver.summit.plan import Plan
from apps.solver.summit.runs import line_of_runs
from apps.solver.summit.simulated_players import fair_line

Player = Callable[[Summit, Random], list[Move]]

SETTLED_FOR = 0.9


def old_expert(deal: Summit, rng: Random) -> list[Move]:
    """Release 1's fair player, who takes the draws to be independent."""
    return line_of_runs(deal, lambda now: Plan(now, order_known=False).best_run(now))


def guessing_player(misjudgement: int, deal: Summit, rng: Random) -> list[Move]:
    """Guesses each move's expected score, with that standard deviation."""
    forecast = Forecast(deal)

    def choose(position: Summit) -> Move:
        expected = forecast.expected_by_move(position)
        return max(expected, key=lambda move: rng.gauss(expected[move], misjudgement))

    return _played(deal, choose)


def careless_scout(deal: Summit, rng: Random) -> list[Move]:
    """Gives the last tenth away on moves picked at random."""
    plan = Plan.shared(deal)
    return _settling(
        deal, lambda now: rng.choice(now.legal()) if rng.random() < 0.2 else _best(plan, now)
    )


def careful_scout(deal: Summit, rng: Random) -> list[Move]:
    """Plays the coach's own move for as long as nine tenths stay within reach."""
    forecast = Forecast(deal)
    return _settling(deal, lambda now: best_move(forecast, now))


HONEST: dict[str, Player] = {
    "any legal move": lambda deal, rng: _played(deal, lambda now: rng.choice(now.legal())),
    "any card that fits": lambda deal, rng: list(bot_moves(deal, 0, rng)),
    "the longest run in sight": lambda deal, rng: list(bot_moves(deal, 1, rng)),
    "a good player": partial(guessing_player, 60),
    "a very good player": partial(guessing_player, 15),
    "the old expert": old_expert,
    "the expert bot": lambda deal, rng: fair_line(deal),
}
SCOUTS: dict[str, Player] = {
    "the best possible line": lambda deal, rng: Plan.shared(deal).best_line(deal),
    "90% of it, by random slips": careless_scout,
    "90% of it, by the coach's moves": careful_scout,
}


def _settling(deal: Summit, prefer: Callable[[Summit], Move]) -> list[Move]:
    plan = Plan.shared(deal)
    enough = SETTLED_FOR * plan.par(deal)

    def choose(position: Summit) -> Move:
        move = prefer(position)
        return move if plan.par(position.play(move)) >= enough else _best(plan, position)

    return _played(deal, choose)


def _best(plan: Plan, position: Summit) -> Move:
    return [*plan.best_run(position), DRAW][0]


def _played(position: Summit, choose: Callable[[Summit], Move]) -> list[Move]:
    line = []
    while position.status == "playing":
        line.append(choose(position))
        position = position.play(line[-1])
    return line
