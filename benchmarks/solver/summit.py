"""What a sample of Summit deals is like."""

from apps.engine.summit import Summit
from apps.solver.lines import confirm_win, positions_along
from apps.solver.summit.plan import Plan
from apps.solver.summit.simulated_players import simple_win_rate
from benchmarks.solver.difficulty import difficulty_rows
from benchmarks.solver.measures import decks, print_table, share, spread


def report(deals: int) -> None:
    positions = [Summit.deal(deck) for deck in decks(Summit.game, deals)]
    pars, win_rates, par_clears = [], [], 0
    for position in positions:
        plan = Plan(position)
        pars.append(plan.par(position))
        par_clears += positions_along(position, plan.best_line(position))[-1].won
        if plan.winnable(position):
            confirm_win(position, plan.clearing_line(position))
            win_rates.append(simple_win_rate(position))
    print_table(
        f"Summit, {deals:,} deals",
        [
            ("winnable", share(len(win_rates), deals)),
            ("the line to par clears the table", share(par_clears, deals)),
            ("par", spread(pars)),
            *difficulty_rows(Summit.game, win_rates),
        ],
    )
