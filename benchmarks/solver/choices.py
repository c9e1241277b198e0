"""What a winnable or an easy free deal costs to find, and how often the simple player wins it."""

import time
from statistics import mean

from apps.engine.decks import fresh_seed, shuffled
from apps.engine.games import GAMES
from apps.solver.appraisal import find_easy, find_winnable
from apps.solver.games import SOLVERS
from apps.solver.solve import warm_up
from benchmarks.solver.measures import print_table

FINDERS = {"any": lambda game: (fresh_seed(), ""), "winnable": find_winnable, "easy": find_easy}


def report(deals: int) -> None:
    warm_up()
    for game in GAMES:
        rows = [("deal", "CPU to find one", "the simple player wins")]
        for kind, find in FINDERS.items():
            began = time.process_time()
            seeds = [found[0] for _ in range(deals) if (found := find(game))]
            seconds = (time.process_time() - began) / len(seeds)
            starts = (GAMES[game].deal(shuffled(game, seed)) for seed in seeds)
            wins = mean(map(SOLVERS[game].simple_win_rate, starts))
            rows.append((kind, f"{seconds * 1e3:.0f} ms", f"{wins:.0%}"))
        print_table(f"{GAMES[game].title}, {deals:,} deals of each kind", rows)
