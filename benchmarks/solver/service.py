"""What each call costs the service, starting from an empty Numba cache."""

import os
import random
from tempfile import TemporaryDirectory

from apps.engine.decks import Deck
from apps.engine.games import GAMES
from apps.engine.playthrough import MAX_LOG
from apps.engine.position import Move
from benchmarks.solver.measures import decks, print_table, spread, timed


def random_line(game: str, deck: Deck) -> list[Move]:
    position, line, rng = GAMES[game].deal(deck), list[Move](), random.Random(0)
    while len(line) < MAX_LOG and (legal := position.legal()):
        line.append(rng.choice(legal))
        position = position.play(line[-1])
    return line


def report(deals: int) -> None:
    with TemporaryDirectory() as empty:
        os.environ["NUMBA_CACHE_DIR"] = empty  # Read when Numba is imported.
        from apps.solver.appraisal import appraise
        from apps.solver.hint import hint
        from apps.solver.review import review
        from apps.solver.solve import solve, warm_up

        rows = [("compiling every kernel", f"{timed(warm_up)[1] * 1_000:,.0f}")]
    for game, rules in GAMES.items():
        sample = decks(game, deals)
        times: dict[str, list[tuple[object, float]]] = {
            "solve": [timed(solve, rules.deal(deck)) for deck in sample],
            "hint": [timed(hint, rules.deal(deck)) for deck in sample],
            "appraise": [timed(appraise, game, deck) for deck in sample],
            "review": [timed(review, game, deck, random_line(game, deck)) for deck in sample],
        }
        for call, runs in times.items():
            rows.append((f"{game}: {call}", spread([seconds * 1_000 for _, seconds in runs])))
    print_table(f"Milliseconds, over {deals} deals (reviews are of random play)", rows)
