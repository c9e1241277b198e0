"""Why a move is good, read from the plan that it begins. A reason names only face-up cards."""

from collections.abc import Iterator
from typing import NamedTuple

from apps.engine.cards import RANK_OF, SUIT_OF, Card
from apps.engine.position import DRAW, Move
from apps.engine.sunflower import Sunflower
from apps.solver.coaching import Reason
from apps.solver.lines import positions_along
from apps.solver.sunflower.actions import is_safe
from apps.solver.sunflower.layout import action_of, layout_of

# What a move can achieve, the weightiest first.
GAINS = ("turns_up", "empties", "scores", "joins", "uncovers", "orders")


class Step(NamedTuple):
    """A move that is not a deal."""

    column: int  # That it leaves, counting from 1.
    card: Card  # The first of its block.
    under: Card | None  # What it lay on, if that was face up.
    turns_up: bool
    to_column: int | None  # None is the foundation.
    onto: Card | None


def reason_for(position: Sunflower, plan: list[Move]) -> Reason:
    """The first thing that the plan achieves, and in how many moves."""
    if plan == [DRAW]:
        return {"code": "deal" if position.legal() != [DRAW] else "only_deal"}
    reason = next(_gains(position, plan), None) or _fallback(position, plan)
    if reason["code"] == "scores" and is_safe(layout_of(position), action_of(position, plan[0])):
        return {"code": "not_needed", "cards": reason["cards"][:1]}
    return reason


def reason_against(position: Sunflower, plan: list[Move], played: list[Move]) -> Reason:
    """What `plan` has that the `played` one lacks. An empty one is resigning."""
    if positions_along(position, plan)[-1].won:
        return {"code": "wins", "count": len(plan)}
    if kept := _kept(_steps(position, plan), _steps(position, played)):
        return kept
    shared = [gain | {"count": 0} for gain in _gains(position, played)]
    gains = [gain for gain in _gains(position, plan) if gain | {"count": 0} not in shared]
    if gains:
        gain = min(gains, key=lambda gain: GAINS.index(gain["code"]))
        return gain | {"before_deal": True} if played == [DRAW] else gain
    return _fallback(position, plan) if played else reason_for(position, plan)


def _kept(steps: list[Step], played: list[Step]) -> Reason | None:
    """What the move made used up, if the better plan needs it or leaves it alone."""
    if not played:
        return None
    made = played[0]
    others = [step for step in steps if step.card != made.card]
    if made.to_column is None or made.onto:
        spent = made.onto or made.card
        if user := next((step for step in others if step.onto == spent), None):
            return {"code": "keeps_place", "cards": [spent, user.card]}
        if not made.onto and others == steps:
            return {"code": "keeps_card", "cards": [spent]}
        return None
    fillers = [step for step in steps if step.to_column and not step.onto]
    if steps and not fillers:
        return {"code": "keeps_empty", "column": made.to_column}
    if fillers and all(step.card != made.card for step in fillers):
        return {"code": "keeps_space", "cards": [fillers[0].card, made.card]}
    return None


def _gains(position: Sunflower, plan: list[Move]) -> Iterator[Reason]:
    for count, step in enumerate(_steps(position, plan), 1):
        if gain := _gain(step):
            yield gain | {"count": count}


def _gain(step: Step) -> Reason | None:
    column, card, under, turns_up, to_column, onto = step
    if turns_up:
        return {"code": "turns_up", "column": column}
    if not under and (onto or to_column is None):
        return {"code": "empties", "column": column}
    if to_column is None:
        return {"code": "scores", "cards": [card, under]}
    if onto and SUIT_OF[onto] == SUIT_OF[card]:
        return {"code": "joins", "cards": [card, onto]}
    if under and RANK_OF[under] < RANK_OF[card]:
        return {"code": "uncovers", "cards": [card, under]}
    if onto and under and RANK_OF[under] != RANK_OF[card] + 1:
        return {"code": "orders", "cards": [card, onto]}
    return None


def _fallback(position: Sunflower, plan: list[Move]) -> Reason:
    if steps := _steps(position, plan):
        return {"code": "better_table", "cards": [steps[0].card]}
    return {"code": "deal_first"}


def _steps(position: Sunflower, plan: list[Move]) -> list[Step]:
    """Only a plan's last move can be a deal."""
    played = zip(positions_along(position, plan), plan, strict=False)
    return [_step(before, move) for before, move in played if move != DRAW]


def _step(position: Sunflower, move: Move) -> Step:
    column, to_column = int(move[0]), None if move[2] == "f" else int(move[2])
    cards, down = position.columns[column - 1], position.face_down[column - 1]
    left = len(cards) - int(move[4:] or 1)
    target = position.columns[to_column - 1] if to_column else ()
    under, onto = cards[left - 1] if left > down else None, target[-1] if target else None
    return Step(column, cards[left], under, 0 < down == left, to_column, onto)
