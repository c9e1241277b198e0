from typing import Any

from apps.engine.playthrough import Playthrough
from apps.operations.management.records import RecordCommand
from apps.solver.solve import solve


class Command(RecordCommand):
    help = "Prints whether each record can be won after its moves, its par, and a best line."
    shows_progress = True

    def answer(self, playthrough: Playthrough) -> dict[str, Any]:
        solution = solve(playthrough.position)
        return {"winnable": solution.winnable, "par": solution.par, "line": solution.line}
