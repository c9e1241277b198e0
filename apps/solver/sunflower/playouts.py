"""A *playout* is the rest of a game, played by the expert bot on one order of the hidden cards."""

from math import factorial, sqrt

import numpy as np

from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array
from apps.solver.sunflower.expert import Expert, Plan
from apps.solver.sunflower.layout import CARDS, FOUNDATION, stock_of
from apps.solver.sunflower.unseen import arrangements, masked

MOST_PLAYOUTS = 128


class Playouts:
    """Serves every position that has the same hidden cards as this one.

    All plans are tried on the same arrangements, so two can be compared pair by pair. Plans that
    end alike share their playouts.
    """

    def __init__(self, position: Sunflower) -> None:
        self.stock = stock_of(masked(position))
        self.expert = Expert(self.stock)
        self._arrangements = arrangements(position, MOST_PLAYOUTS)
        self._orders = factorial(position.hidden)
        self._wins: dict[bytes, Array] = {}

    def is_exact(self, count: int) -> bool:
        """Whether that many playouts try every order."""
        return self._orders <= count

    def wins(self, plan: Plan, count: int) -> Array:
        """Whether each of the first `count` playouts wins."""
        rows, end = self._arrangements[:count], np.frombuffer(bytearray(plan.end), np.uint8)
        if not plan.shows_card:
            return np.full(len(rows), (end[:CARDS] == FOUNDATION).all())
        wins = self._wins.get(plan.end, np.empty(0, np.bool_))
        if len(wins) < len(rows):
            more = self.expert.scores(end, rows[len(wins) :]) == CARDS
            wins = self._wins[plan.end] = np.append(wins, more)
        return wins[:count]

    def chance(self, plan: Plan, count: int) -> tuple[float, float]:
        """The chance of winning and its standard error, in percentage points."""
        wins = self.wins(plan, count)
        # A win and a loss are added, or a sample that is all alike would claim to have no error.
        share = (wins.sum() + 1) / (len(wins) + 2)
        is_sure = self.is_exact(count) or not plan.shows_card
        error = 0 if is_sure else sqrt(share * (1 - share) / len(wins))
        return percent(wins.mean()), percent(error)


def percent(share: float) -> float:
    return round(100 * float(share), 1)
