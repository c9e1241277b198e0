import json
from pathlib import Path

import pytest

from apps.engine.records import replay_record
from apps.solver.solve import solve
from tests.solver.positions import after

ROWS = (Path(__file__).parents[1] / "data" / "solve.jsonl").read_text().splitlines()


@pytest.mark.parametrize("row", ROWS, ids=range(len(ROWS)))
def test_solution_agrees_and_its_line_replays(row):
    position, expected = replay_record(row).position, json.loads(row)["expect"]
    solution = solve(position)
    end = after(position, solution.line)

    assert solution.par == expected.get("par")
    if expected["winnable"] is not None:
        assert solution.winnable is expected["winnable"]
    if position.game == "summit":
        assert end.score == solution.par
        assert end.status != "playing"
    else:
        assert end.won if solution.winnable else solution.line == []
