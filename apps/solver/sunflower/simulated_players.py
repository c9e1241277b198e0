"""Two players who see only the face-up cards. They differ in how far they look ahead."""

import numpy as np

from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array, kernel, next_random, plain_int
from apps.solver.sunflower.actions import DEAL_ROW, ONE_WAY, take_action
from apps.solver.sunflower.disorder import Weights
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
FAIR_LOOKAHEAD = 2_000
SIMPLE_LOOKAHEAD = 30
SIMPLE_NOISE = 12
SIMPLE_GAMES = 100


def fair_score(position: Sunflower) -> int:
    return int(_scores(position, FAIR_LOOKAHEAD, noise=1, games=1)[0])


def simple_win_rate(position: Sunflower) -> float:
    scores = _scores(position, SIMPLE_LOOKAHEAD, SIMPLE_NOISE, SIMPLE_GAMES)
    return float(np.mean(scores == CARDS))


def _scores(position: Sunflower, lookahead: int, noise: int, games: int) -> Array:
    root, scores = layout_of(position), np.zeros(games, np.int64)
    _play(Tree.from_root(root, lookahead), root, stock_of(position), SEARCH_OPTIONS, noise, scores)
    return scores


@kernel
def _play(
    tree: Tree, root: Array, stock: Array, options: SearchOptions, noise: int, scores: Array
) -> None:
    layout, rng_state = tree.layouts[0], noise
    for game in range(len(scores)):
        for byte in range(LAYOUT_BYTES):
            layout[byte] = root[byte]
        scores[game], _, rng_state = play_out(tree, stock, options, noise, rng_state)


@kernel
def play_out(
    tree: Tree, stock: Array, options: SearchOptions, noise: int, rng_state: int
) -> tuple[int, int, int]:
    """Plays on from the tree's root. Returns the score, the nodes made and the random state."""
    layout, nodes = tree.layouts[0], 0
    while True:
        choice, count, rng_state = choose(tree, stock, options, noise, rng_state)
        nodes += count
        if choice:
            for byte in range(LAYOUT_BYTES):
                layout[byte] = tree.layouts[choice, byte]
        elif layout[STOCK_SIZE]:
            take_action(layout, plain_int(DEAL_ACTION), stock)
        else:
            break
    score = 0
    for card in range(CARDS):
        score += layout[card] == FOUNDATION
    return score, nodes, rng_state


@kernel
def choose(
    tree: Tree, stock: Array, options: SearchOptions, noise: int, rng_state: int
) -> tuple[int, int, int]:
    """Looks ahead without turning a card, for a node of less disorder than the root.

    Returns that node or else 0, the nodes made and the random state.
    """
    _, count = search(tree, stock, options)
    choice = best_preference = 0
    for node in range(1, count):
        gain = tree.nodes[0, COST] - tree.nodes[node, COST]
        if gain > 0 and tree.nodes[node, KIND] != DEAL_ROW:
            rng_state = next_random(rng_state)
            if gain + rng_state % noise > best_preference:
                choice, best_preference = node, gain + rng_state % noise
    return choice, count, rng_state
