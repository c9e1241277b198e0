"""Two players who do not know the order of the stock."""

import numpy as np

from apps.engine.position import COLUMNS, Move
from apps.engine.summit import Summit
from apps.solver.kernels import Array, kernel, next_random
from apps.solver.lines import positions_along
from apps.solver.summit.forecast import Forecast
from apps.solver.summit.runs import line_of_runs
from apps.solver.summit.tableau import FITS, Tableau, ranks_of

SIMPLE_GAMES = 2_000
FOLLOW_UP_PREFERENCE = 3
NOISE = 4


def fair_score(position: Summit) -> int:
    return positions_along(position, fair_line(position))[-1].score


def fair_line(position: Summit) -> list[Move]:
    """The expert bot plays the coach's moves."""
    return line_of_runs(position, Forecast(position).best_run)


def simple_win_rate(position: Summit) -> float:
    """Never draws while a card fits, and likes tall columns and cards that another follows."""
    opens = ranks_of((position.open, *position.stock))
    wins = _simple_wins(Tableau.of(position.columns), opens, np.empty(COLUMNS, np.int64))
    return wins / SIMPLE_GAMES


@kernel
def _simple_wins(tableau: Tableau, opens: Array, heights: Array) -> int:
    exposed = tableau.exposed
    wins, rng_state = 0, len(opens)
    for _ in range(SIMPLE_GAMES):
        cards = 0
        for column in range(COLUMNS):
            heights[column] = tableau.heights[column]
            cards += heights[column]
        drawn, open_rank = 0, opens[0]
        while cards:
            showing = 0
            for column in range(COLUMNS):
                showing |= 1 << exposed[column, heights[column]]
            choice, best_preference = -1, -1
            for column in range(COLUMNS):
                height = heights[column]
                rank = exposed[column, height]
                if FITS[open_rank] >> rank & 1:
                    rng_state = next_random(rng_state)
                    preference = height + rng_state % NOISE
                    if FITS[rank] & (showing | 1 << exposed[column, height - 1]):
                        preference += FOLLOW_UP_PREFERENCE
                    if preference > best_preference:
                        choice, best_preference = column, preference
            if choice >= 0:
                open_rank = exposed[choice, heights[choice]]
                heights[choice] -= 1
                cards -= 1
            elif drawn + 1 < len(opens):
                drawn += 1
                open_rank = opens[drawn]
            else:
                break
        wins += cards == 0
    return wins
