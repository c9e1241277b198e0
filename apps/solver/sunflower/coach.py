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


class Stage(TypedDict):
    at: int
    chance: float
    error: float


class SunflowerCoaching(Coaching):
    stages: list[Stage]


def coach(deal: Sunflower, line: list[Move], *, resigned: bool) -> SunflowerCoaching:
    positions = positions_along(deal, line)
    moves: list[Move | None] = [*line, None] if resigned else [*line]
    playouts: dict[int, Playouts] = {}  # By the number of hidden cards.
    marks = {len(line)}
    for at, position in enumerate(positions):
        if position.hidden not in playouts:
            playouts[position.hidden] = Playouts(position)
            marks.add(at)

    mistakes: list[KeyMove] = []
    for at, (position, move) in releasing_gil(enumerate(zip(positions, moves, strict=False))):
        if mistake := Choice(position, playouts[position.hidden]).mistake(at, move):
            mistakes.append(mistake)
            marks |= {at, min(at + 1, len(line))}

    stages = [_stage(at, positions[at], playouts[positions[at].hidden]) for at in sorted(marks)]
    return {
        "version": METHOD_VERSION,
        "expected": stages[0]["chance"],
        "accuracy": None,
        "key_moves": sorted(mistakes, key=lambda mistake: -mistake["cost"]),
        "stages": stages,
    }


def _stage(at: int, position: Sunflower, playouts: Playouts) -> Stage:
    plan = playouts.expert.plan(layout_of(masked(position)))
    chance, error = playouts.chance(plan, STAGE_PLAYOUTS if at else MOST_PLAYOUTS)
    return {"at": at, "chance": chance, "error": error}
