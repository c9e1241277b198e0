"""Why one move beats another: the plainest difference between the runs that they lead to."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from apps.engine.cards import RANK_OF, Card
from apps.engine.position import DRAW, Move
from apps.engine.summit import Summit, fits
from apps.solver.coaching import Reason
from apps.solver.summit.forecast import NO_CLEARS, Forecast
from apps.solver.summit.lanes import LANES
from apps.solver.summit.runs import best_run
from apps.solver.summit.search import ShapeValues
from apps.solver.summit.tableau import Tableau

NOTHING_AHEAD = ShapeValues(np.empty((0, LANES), np.int16), NO_CLEARS)
SHORTEST_CHAIN = 3
# Points scored at once explain a move only if they are this much of its lead.
LEAST_SHARE_OF_LEAD = 1 / 3


@dataclass(frozen=True)
class Outcome:
    """A move and the best end to its run."""

    cards: list[Card]
    end: Summit

    @classmethod
    def of(cls, forecast: Forecast, position: Summit, move: Move) -> Self:
        moves = [] if move == DRAW else [move, *forecast.best_run(position.play(move))]
        return cls.along(position, moves)

    @classmethod
    def along(cls, position: Summit, moves: list[Move]) -> Self:
        cards = []
        for move in moves:
            position = position.play(move)
            cards.append(position.open)
        return cls(cards, position)

    def longest_chain(self) -> list[Card]:
        """The longest run that some card of the stock would open next."""
        tableau = Tableau.of(self.end.columns)
        chains = []
        for card in sorted(self.end.stock):  # Their order is not the player's to know.
            drawn = replace(self.end, open=card, stock=(), run=0)
            longest = best_run(tableau, NOTHING_AHEAD, drawn, lane=0)
            chains.append(self.along(drawn, longest.moves).cards)
        return max(chains, key=len, default=[])

    def useful_draws(self) -> int:
        tops = [column[-1] for column in self.end.columns if column]
        return sum(any(fits(top, card) for top in tops) for card in self.end.stock)


def reason_for(forecast: Forecast, position: Summit, move: Move, rival: Move | None) -> Reason:
    if rival is None:
        return {"code": "nothing_fits" if move == DRAW else "only_move"}
    expected = forecast.expected_by_move(position)
    if expected[move] == expected[rival]:
        return {"code": "as_good"}
    ours, theirs = (Outcome.of(forecast, position, first) for first in (move, rival))
    if ours.end.won and not theirs.end.won:
        return {"code": "clears", "cards": ours.cards}
    at_once = ours.end.score - theirs.end.score
    if at_once < LEAST_SHARE_OF_LEAD * (expected[move] - expected[rival]):
        return _what_it_leaves(ours, theirs)
    if rival == DRAW:
        code = "goes_on" if position.run else "starts_run"
        return {"code": code, "cards": ours.cards, "count": at_once}
    return {"code": "longer_run", "cards": ours.cards, "count": at_once}


def _what_it_leaves(ours: Outcome, theirs: Outcome) -> Reason:
    """`ours` scores little or no more at once, so it is better for the table that it leaves."""
    chain, kept = ours.longest_chain(), [card for card in theirs.cards if card not in ours.cards]
    if len(chain) >= SHORTEST_CHAIN and len(chain) > len(theirs.longest_chain()):
        if ours.cards:
            return {"code": "leaves_chain", "cards": chain}
        return {"code": "keeps_chain", "cards": chain}
    if ours.useful_draws() > theirs.useful_draws():
        return {"code": "more_fit", "count": ours.useful_draws(), "other": theirs.useful_draws()}
    if kept:
        return _keeps(min(kept, key=lambda card: _left_on_table(card, ours.end)), ours.end)
    if gone := [card for card in ours.cards if card not in theirs.cards]:
        return {"code": "clears_way", "cards": gone[-1:]}
    return {"code": "better_order", "cards": ours.cards}


def _keeps(card: Card, position: Summit) -> Reason:
    is_last = _left_on_table(card, position) == 1
    return {"code": "keeps_last" if is_last else "keeps_card", "cards": [card]}


def _left_on_table(card: Card, position: Summit) -> int:
    return sum(RANK_OF[other] == RANK_OF[card] for column in position.columns for other in column)
