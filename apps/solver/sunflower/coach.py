"""The expert bot's chance at each stage of a line, and the moves that threw much of it away."""

from typing import TypedDict

from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.solver.coaching import METHOD_VERSION, Coaching, KeyMove
from apps.solver.lines import positions_along, releasing_gil
from apps.solver.sunflower.layout import layout_of
from apps.solver.sunflower.mistakes import Choice
from apps.solver.sunflower.playouts import MOST_PLAYOUTS, Playouts
from apps.solver.sunflower.unseen import masked

STAGE_PLAYOUTS = 64
THRIFTY_FROM = 4_000_000  # Nodes spent on the line so far.


class Stage(TypedDict):
    at: int
    chance: float
    error: float


class SunflowerCoaching(Coaching):
    stages: list[Stage]


def coach(deal: Sunflower, line: list[Move], *, resigned: bool) -> SunflowerCoaching:
    """Works strictly in order, so that nothing said of a move depends on what came after it."""
    positions = positions_along(deal, line)
    playouts: dict[int, Playouts] = {}  # By the number of hidden cards.
    stages: dict[int, Stage] = {}
    mistakes: list[KeyMove] = []

    def add_stage(at: int) -> None:
        position = positions[at]
        if position.hidden not in playouts:
            playouts[position.hidden] = Playouts(position)
        stages[at] = _stage(at, position, playouts[position.hidden])

    add_stage(0)
    for at, move in releasing_gil(enumerate([*line, None] if resigned else line)):
        position = positions[at]
        thrifty = sum(each.expert.nodes for each in playouts.values()) > THRIFTY_FROM
        mistake = Choice(position, playouts[position.hidden], thrifty=thrifty).mistake(at, move)
        if mistake:
            mistakes.append(mistake)
            add_stage(at)
        if move and (mistake or positions[at + 1].hidden < position.hidden):
            add_stage(at + 1)
    add_stage(len(line))
    return {
        "version": METHOD_VERSION,
        "expected": stages[0]["chance"],
        "accuracy": None,
        "key_moves": sorted(mistakes, key=lambda mistake: -mistake["cost"]),
        "stages": list(stages.values()),
    }


def _stage(at: int, position: Sunflower, playouts: Playouts) -> Stage:
    plan = playouts.expert.plan(layout_of(masked(position)))
    chance, error = playouts.chance(plan, STAGE_PLAYOUTS if at else MOST_PLAYOUTS)
    return {"at": at, "chance": chance, "error": error}
