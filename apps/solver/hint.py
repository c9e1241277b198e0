"""The next move, for practice. A hint knows the hidden cards."""

from typing import Any

from apps.engine.position import Position
from apps.engine.sunflower import Sunflower
from apps.solver.solve import solve
from apps.solver.sunflower.board import board_of, moves_of, stock_of
from apps.solver.sunflower.guide import next_step


def hint(position: Position) -> dict[str, Any]:
    """`move` is None when the game is over, or when every move left only goes in circles."""
    if isinstance(position, Sunflower):
        step, winnable = next_step(board_of(position), stock_of(position))
        move = None if step is None else moves_of(position, [step])[0]
        return {"move": move, "winnable": winnable, "par": None}
    solution = solve(position)
    move = solution.line[0] if solution.line else None
    return {"move": move, "winnable": solution.winnable, "par": solution.par}
