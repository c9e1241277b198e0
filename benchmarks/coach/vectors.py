"""The cost that Summit's coach gives each legal move, against an independent exact search."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from apps.engine.decks import shuffled
from apps.solver.coach import coach
from benchmarks.solver.measures import print_table

VECTORS = Path(__file__).parents[2] / "tests" / "data"
MOST_MEAN_ERROR = {"coach.jsonl": 10, "coach-opening.jsonl": 35}
HARMLESS, BLAMED, MOST_HARMLESS_BLAMED = 10, 50, 0.01


def run(games: int) -> bool:
    table: list[tuple[object, ...]] = [("file", "moves", "mean error", "harmless, but blamed")]
    holds = True
    for name, most in MOST_MEAN_ERROR.items():
        rows = map(json.loads, (VECTORS / name).read_text().splitlines()[:games])
        costs = [pair for row in rows for pair in _true_and_given_costs(row)]
        error = mean(abs(true - given) for true, given in costs)
        blamed = [given >= BLAMED for true, given in costs if true < HARMLESS]
        table.append((name, len(costs), f"{error:.1f}", f"{sum(blamed)} of {len(blamed)}"))
        holds &= error <= most and (name != "coach.jsonl" or mean(blamed) <= MOST_HARMLESS_BLAMED)
    print_table("Summit's costs, in points", table)
    return holds


def _true_and_given_costs(row: dict[str, Any]) -> Iterator[tuple[float, float]]:
    deck, expected = shuffled(row["game"], row["seed"]), row["expect"]["expected"]
    for move, score in expected.items():
        coaching: Any = coach(row["game"], deck, [*row["moves"], move])
        yield max(expected.values()) - score, coaching["moves"][-1]["cost"]
