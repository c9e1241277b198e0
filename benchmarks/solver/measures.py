"""Clocks, samples and tables. Times are CPU times, so a busy machine changes them little."""

import math
import resource
import sys
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from statistics import NormalDist, median
from typing import ParamSpec, TypeVar

from apps.engine.decks import Deck, shuffled

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def run_section(section: str, deals: int) -> None:
    import_module(f"benchmarks.solver.{section}").report(deals)


def decks(game: str, count: int) -> list[Deck]:
    return [shuffled(game, f"benchmark-{number}") for number in range(count)]


def timed(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[Result, float]:
    start = time.process_time()
    return function(*args, **kwargs), time.process_time() - start


def peak_memory() -> str:
    unit = 1 if sys.platform == "darwin" else 1_024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def share(count: int, total: int) -> str:
    """With Wilson's 95% interval."""
    z = NormalDist().inv_cdf(0.975)
    centre = (count + z**2 / 2) / (total + z**2)
    margin = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return f"{count / total:.1%} ({centre - margin:.1%} to {centre + margin:.1%})"


def spread(values: Sequence[float]) -> str:
    return f"median {median(values):,.0f}, most {max(values):,.0f}"


def print_table(title: str, rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for row in rows:
        cells = (str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        print(" ", "  ".join(cells).rstrip(), flush=True)
