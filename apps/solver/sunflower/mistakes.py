"""Whether a move was a mistake: whether another wins clearly more playouts."""

from functools import cached_property
from math import comb

from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.solver.coaching import KeyMove
from apps.solver.sunflower.actions import REVERSIBLE, is_safe, take_action
from apps.solver.sunflower.expert import Expert, Plan
from apps.solver.sunflower.layout import action_of, layout_of, moves_of
from apps.solver.sunflower.playouts import MOST_PLAYOUTS, Playouts, percent
from apps.solver.sunflower.reasons import reason_against
from apps.solver.sunflower.unseen import masked

LEAST_MISTAKE = 0.2
# Each round's playouts, the lead over the move made that a rival needs, and how many rivals go on.
ROUNDS = ((16, 0.1, 3), (32, 0.125, 2), (64, 0.15, 1), (MOST_PLAYOUTS, LEAST_MISTAKE, 1))
# The most often that sampling error alone may set a move below any of its rivals.
SIGNIFICANCE = 0.05
LONG_LOOKAHEAD = 10_000


class Choice:
    """A position's legal moves, each followed by the expert bot's plan. None is resigning.

    If `thrifty`, the only rival to the move made is the bot's own.
    """

    def __init__(self, position: Sunflower, playouts: Playouts, *, thrifty: bool) -> None:
        self._position, self._playouts, self._thrifty = masked(position), playouts, thrifty
        self._layout = layout_of(self._position)

    def mistake(self, at: int, move: Move | None) -> KeyMove | None:
        if move and self._cannot_lose(move):
            return None
        played, (count, lead, _) = self._plan(move), ROUNDS[0]
        if 1 - self._playouts.wins(played, count).mean() < lead:
            return None
        best = self._winner(self._rivals, played)
        if not best:
            return None
        # The player may have seen further than the bot does.
        longer = self._longer(played) if move else played
        if not self._winner([best], longer):
            return None
        # Where it is as good, the better move is the one that a hint would give.
        own = self._own
        if self._is_close(best, own) and all(self._winner([own], it) for it in (played, longer)):
            best = own
        line = moves_of(self._position, best.actions)
        instead = moves_of(self._position, played.actions)
        return {
            "at": at,
            "move": move,
            "better": line[0],
            "cost": percent(self._lead(best, played, MOST_PLAYOUTS)),
            "reason": reason_against(self._position, line, instead),
            "good": [
                other
                for other in self._position.legal()
                if other != move
                and (self._cannot_lose(other) or self._is_close(best, self._plan(other)))
            ],
        }

    @cached_property
    def _own(self) -> Plan:
        return self._playouts.expert.plan(self._layout)

    @cached_property
    def _rivals(self) -> list[Plan]:
        """One plan for each end: the bot's own, or else the shortest."""
        if self._thrifty:
            return [self._own]
        plans = [self._plan(move) for move in self._position.legal()]
        plans.sort(key=lambda plan: (plan is not self._own, len(plan.actions)))
        rivals: dict[bytes, Plan] = {}
        for plan in plans:
            rivals.setdefault(plan.end, plan)
        return list(rivals.values())

    def _plan(self, move: Move | None) -> Plan:
        if move is None:
            return Plan([], self._layout.tobytes(), shows_card=False)
        action = action_of(self._position, move)
        if self._own.actions[:1] == [action]:
            return self._own
        return self._playouts.expert.plan_after(self._layout, action)

    def _longer(self, plan: Plan) -> Plan:
        expert = Expert(self._playouts.stock, LONG_LOOKAHEAD)
        longer = expert.plan_after(self._layout, plan.actions[0])
        self._playouts.expert.nodes += expert.nodes
        return longer

    def _cannot_lose(self, move: Move) -> bool:
        """It can be taken back, or it puts away a card that nothing needs."""
        layout, action = self._layout.copy(), action_of(self._position, move)
        stock = self._playouts.stock
        return is_safe(layout, action) or take_action(layout, action, stock) == REVERSIBLE

    def _winner(self, rivals: list[Plan], played: Plan) -> Plan | None:
        """A rival that is clearly better. Only those that are well ahead get more playouts."""
        for count, lead, places in ROUNDS:
            leads = [(self._lead(rival, played, count), rival) for rival in rivals]
            leads.sort(key=lambda pair: -pair[0])
            rivals = [rival for its_lead, rival in leads[:places] if its_lead >= lead]
        return rivals[0] if rivals and self._is_clear(rivals[0], played, MOST_PLAYOUTS) else None

    def _is_close(self, best: Plan, plan: Plan) -> bool:
        """Whether the playouts fail to show that the plan is much worse."""
        for count, _, _ in ROUNDS[1:]:
            if self._lead(best, plan, count) < LEAST_MISTAKE / 2:
                return True
            if self._is_clear(best, plan, count):
                return False
        return True

    def _lead(self, plan: Plan, other: Plan, count: int) -> float:
        wins = self._playouts.wins
        return float(wins(plan, count).mean() - wins(other, count).mean())

    def _is_clear(self, plan: Plan, other: Plan, count: int) -> bool:
        wins, others = self._playouts.wins(plan, count), self._playouts.wins(other, count)
        ahead, behind = int((wins & ~others).sum()), int((others & ~wins).sum())
        if self._playouts.is_exact(count):
            return ahead > behind
        return is_significant(ahead, behind, len(self._rivals))


def is_significant(ahead: int, behind: int, comparisons: int) -> bool:
    """The sign test on the playouts that only one of two plans won, with Bonferroni's allowance."""
    tosses = ahead + behind
    by_chance = sum(comb(tosses, heads) for heads in range(ahead, tosses + 1)) / (1 << tosses)
    return by_chance * comparisons <= SIGNIFICANCE
