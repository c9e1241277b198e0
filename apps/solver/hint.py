"""The next move, for practice. A hint knows the hidden cards."""

from dataclasses import asdict
from typing import Any

from apps.engine.position import Position
from apps.solver.games import SOLVERS


def hint(position: Position) -> dict[str, Any]:
    """The fields of a `Hint`."""
    return asdict(SOLVERS[position.game].hint(position))
