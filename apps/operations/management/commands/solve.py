from typing import Any

from apps.engine.records import Record
from apps.operations.management.records import RecordCommand
from apps.solver.solve import solve


class Command(RecordCommand):
    help = "Prints whether each record can still be won, its best possible score, and a best line."
    shows_progress = True

    def answer(self, record: Record) -> dict[str, Any]:
        solution = solve(record.playthrough.position)
        return {"winnable": solution.winnable, "par": solution.par, "line": solution.line}
