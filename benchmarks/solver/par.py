"""Summit's par: the compiled pass beside two searches in plain Python."""

from statistics import median

from apps.engine.summit import Summit
from apps.solver.solve import solve
from benchmarks.solver.measures import decks, peak_memory, print_table, timed
from benchmarks.solver.plain_python import memoised_par, single_pass_par

REPEATS = 5


def report(deals: int) -> None:
    positions = [Summit.deal(deck) for deck in decks(Summit.game, deals)]
    for position in positions:
        solve(position)
    memory = peak_memory()

    rows = []
    for position in positions:
        runs = [timed(solve, position) for _ in range(REPEATS)]
        par, compiled = runs[0][0].par, median(seconds for _, seconds in runs)
        row = [par, f"{compiled * 1_000:.0f} ms"]
        for baseline in (single_pass_par, memoised_par):
            answer, seconds = timed(baseline, position)
            if answer != par:
                raise AssertionError(f"{baseline.__name__} gives {answer}, and the solver {par}.")
            row.append(f"{seconds:.1f} s ({seconds / compiled:.0f}x)")
        rows.append(row)
    print_table(
        f"Summit's par (the solver's process peaked at {memory})",
        [("par", "solver", "same pass in Python", "memoised recursion in Python"), *rows],
    )
