"""The solver of each game, keyed like the engine's `GAMES`."""

from typing import Any

from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.solver.base import Solver
from apps.solver.summit.solver import SummitSolver
from apps.solver.sunflower.solver import SunflowerSolver

SOLVERS: dict[str, Solver[Any]] = {
    Summit.game: SummitSolver(),
    Sunflower.game: SunflowerSolver(),
}
