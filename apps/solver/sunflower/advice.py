"""The coach's hint, which is the expert bot's next move.

A new plan may undo the last one's first move. So the advice keeps to one plan for as long as the
player does, and makes another only when they leave it or a card is shown.
"""

from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.solver.coaching import Advice
from apps.solver.lines import positions_along, releasing_gil
from apps.solver.sunflower.expert import Expert, Plan
from apps.solver.sunflower.layout import action_of, layout_of, moves_of, stock_of
from apps.solver.sunflower.playouts import MOST_PLAYOUTS, Playouts
from apps.solver.sunflower.reasons import reason_for
from apps.solver.sunflower.unseen import masked


def advise(deal: Sunflower, line: list[Move]) -> Advice:
    positions = positions_along(deal, line)
    position, plan = masked(positions[-1]), plan_in_hand(positions, line)
    moves = moves_of(position, plan.actions)
    return {
        "move": moves[0] if moves else None,
        "reason": reason_for(position, moves) if moves else None,
        "expected": Playouts(position).chance(plan, MOST_PLAYOUTS)[0],
    }


def plan_in_hand(positions: list[Sunflower], line: list[Move]) -> Plan:
    """What is left of the plan, after the moves made since a card was last shown."""
    start = [position.hidden for position in positions].index(positions[-1].hidden)
    position = masked(positions[start])
    expert = Expert(stock_of(position))
    plan = expert.plan(layout_of(position))
    for move in releasing_gil(line[start:]):
        action, position = action_of(position, move), position.play(move)
        if plan.actions[:1] == [action]:
            plan = plan._replace(actions=plan.actions[1:])
        else:
            plan = expert.plan(layout_of(position))
    return plan
