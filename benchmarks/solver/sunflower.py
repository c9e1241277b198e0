"""What a sample of Mount Sunflower deals is like, and how many the solver decides."""

from statistics import mean

from apps.engine.cards import PACK
from apps.engine.sunflower import Sunflower
from apps.solver.lines import confirm_win
from apps.solver.sunflower.decide import DEFAULT_BUDGET, decide
from apps.solver.sunflower.layout import layout_of, moves_of, stock_of
from apps.solver.sunflower.shorten import shorten
from apps.solver.sunflower.simulated_players import fair_score, simple_win_rate
from benchmarks.solver.difficulty import difficulty_rows
from benchmarks.solver.measures import decks, peak_memory, print_table, share, spread


def report(deals: int) -> None:
    decisions, nodes, found, shown, win_rates, fair = [], [], [], [], [], []
    for deck in decks(Sunflower.game, deals):
        position = Sunflower.deal(deck)
        layout, stock = layout_of(position), stock_of(position)
        decision = decide(layout, stock)
        decisions.append(decision.winnable)
        nodes.append(decision.nodes)
        fair.append(fair_score(position))
        if decision.winnable:
            line = moves_of(position, shorten(layout, stock, decision.actions))
            confirm_win(position, line)
            found.append(len(decision.actions))
            shown.append(len(line))
            win_rates.append(simple_win_rate(position))
    print_table(
        f"Mount Sunflower, {deals:,} deals, at most {DEFAULT_BUDGET:,} nodes each",
        [
            ("decided", share(deals - decisions.count(None), deals)),
            ("won", share(decisions.count(True), deals)),
            ("proved lost", share(decisions.count(False), deals)),
            ("nodes", spread(nodes)),
            ("moves as found", spread(found)),
            ("moves once shortened", spread(shown)),
            ("peak memory", peak_memory()),
            ("fair player wins", share(fair.count(len(PACK)), deals)),
            ("fair player's mean score", f"{mean(fair):.1f}"),
            *difficulty_rows(Sunflower.game, win_rates),
        ],
    )
