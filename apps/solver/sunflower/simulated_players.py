"""The simple player, who sets a deal's difficulty, and the expert bot's score."""

import numpy as np

from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array, kernel, next_random, plain_int
from apps.solver.sunflower.actions import DEAL_ROW, ONE_WAY, take_action
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.expert import Expert
from apps.solver.sunflower.layout import (
    CARDS,
    DEAL_ACTION,
    FOUNDATION,
    LAYOUT_BYTES,
    STOCK_SIZE,
    layout_of,
    stock_of,
)
from apps.solver.sunflower.search import COST, KIND, SearchOptions, Tree, search

WEIGHTS = Weights(4, 10, 7, 9, 7, 1, 0, 2, 0)
SEARCH_OPTIONS = SearchOptions(WEIGHTS, expand_up_to=ONE_WAY, sees_face_down=False)
SIMPLE_LOOKAHEAD = 30
SIMPLE_NOISE = 12
SIMPLE_GAMES = 100


def fair_score(position: Sunflower) -> int:
    return Expert(stock_of(position)).score(layout_of(position))


def simple_win_rate(position: Sunflower) -> float:
    root, scores = layout_of(position), np.zeros(SIMPLE_GAMES, np.int64)
    tree = Tree.from_root(root, SIMPLE_LOOKAHEAD)
    _play(tree, root, stock_of(position), SEARCH_OPTIONS, SIMPLE_NOISE, scores)
    return float(np.mean(scores == CARDS))


@kernel
def _play(
    tree: Tree, root: Array, stock: Array, options: SearchOptions, noise: int, scores: Array
) -> None:
    """Looks ahead without turning a card. Moves to a layout of less disorder, or else deals."""
    layout, rng_state = tree.layouts[0], noise
    for game in range(len(scores)):
        for byte in range(LAYOUT_BYTES):
            layout[byte] = root[byte]
        while True:
            _, count = search(tree, stock, options)

            choice = best_preference = 0
            for node in range(1, count):
                gain = tree.nodes[0, COST] - tree.nodes[node, COST]
                if gain > 0 and tree.nodes[node, KIND] != DEAL_ROW:
                    rng_state = next_random(rng_state)
                    if gain + rng_state % noise > best_preference:
                        choice, best_preference = node, gain + rng_state % noise
            if choice:
                for byte in range(LAYOUT_BYTES):
                    layout[byte] = tree.layouts[choice, byte]
            elif layout[STOCK_SIZE]:
                take_action(layout, plain_int(DEAL_ACTION), stock)
            else:
                break
        for card in range(CARDS):
            scores[game] += layout[card] == FOUNDATION
