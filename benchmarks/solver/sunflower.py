"""What a sample of Mount Sunflower deals is like, and how many the solver decides."""

from statistics import mean

from apps.engine.cards import PACK
from apps.engine.sunflower import Sunflower
from apps.solver.lines import confirm_win
from apps.solver.sunflower.board import board_of, moves_of, stock_of
from apps.solver.sunflower.players import fair_score, simple_win_rate
from apps.solver.sunflower.shorten import shorten
from apps.solver.sunflower.verdict import DEFAULT_BUDGET, decide
from benchmarks.solver.difficulty import difficulty_rows
from benchmarks.solver.measures import decks, peak_memory, print_table, share, spread


def report(deals: int) -> None:
    verdicts, nodes, found, shown, win_rates, fair = [], [], [], [], [], []
    for deck in decks(Sunflower.game, deals):
        position = Sunflower.deal(deck)
        board, stock = board_of(position), stock_of(position)
        verdict = decide(board, stock)
        verdicts.append(verdict.winnable)
        nodes.append(verdict.nodes)
        fair.append(fair_score(position))
        if verdict.winnable:
            line = moves_of(position, shorten(board, stock, verdict.steps))
            confirm_win(position, line)
            found.append(len(verdict.steps))
            shown.append(len(line))
            win_rates.append(simple_win_rate(position))
    print_table(
        f"Mount Sunflower, {deals:,} deals, at most {DEFAULT_BUDGET:,} nodes each",
        [
            ("decided", share(deals - verdicts.count(None), deals)),
            ("won", share(verdicts.count(True), deals)),
            ("proved lost", share(verdicts.count(False), deals)),
            ("nodes", spread(nodes)),
            ("moves as found", spread(found)),
            ("moves once shortened", spread(shown)),
            ("peak memory", peak_memory()),
            ("fair player wins", share(fair.count(len(PACK)), deals)),
            ("fair player's mean score", f"{mean(fair):.1f}"),
            *difficulty_rows(Sunflower.game, win_rates),
        ],
    )
