"""Two players who see only the face-up cards. They differ in how far they look ahead."""

import numpy as np

from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array, kernel, plain_int, roll
from apps.solver.sunflower.board import (
    BOARD_BYTES,
    CARDS,
    DEAL,
    HOME,
    LEFT,
    board_of,
    stock_of,
)
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.search import COST, KIND, Outlook, Tree, search
from apps.solver.sunflower.steps import ADVANCE, DEAL_ROW, take_step

TASTE = Weights(4, 10, 7, 9, 7, 1, 0, 2, 0)
OUTLOOK = Outlook(TASTE, horizon=ADVANCE, peek=False)
FAIR_LOOKAHEAD = 2_000
SIMPLE_LOOKAHEAD = 30
SIMPLE_WHIM = 12
SIMPLE_GAMES = 100


def fair_score(position: Sunflower) -> int:
    return int(_scores(position, FAIR_LOOKAHEAD, whim=1, games=1)[0])


def simple_win_rate(position: Sunflower) -> float:
    scores = _scores(position, SIMPLE_LOOKAHEAD, SIMPLE_WHIM, SIMPLE_GAMES)
    return float(np.mean(scores == CARDS))


def _scores(position: Sunflower, lookahead: int, whim: int, games: int) -> Array:
    root, scores = board_of(position), np.zeros(games, np.int64)
    _play(Tree.planted(root, lookahead), root, stock_of(position), OUTLOOK, whim, scores)
    return scores


@kernel
def _play(
    tree: Tree, root: Array, stock: Array, outlook: Outlook, whim: int, scores: Array
) -> None:
    """Looks ahead without turning a card, moves to a tidier board, and deals if there is none."""
    board, luck = tree.boards[0], whim
    for game in range(len(scores)):
        for byte in range(BOARD_BYTES):
            board[byte] = root[byte]
        while True:
            _, count = search(tree, stock, outlook)

            choice = best_appeal = 0
            for node in range(1, count):
                gain = tree.nodes[0, COST] - tree.nodes[node, COST]
                if gain > 0 and tree.nodes[node, KIND] != DEAL_ROW:
                    luck = roll(luck)
                    if gain + luck % whim > best_appeal:
                        choice, best_appeal = node, gain + luck % whim
            if choice:
                for byte in range(BOARD_BYTES):
                    board[byte] = tree.boards[choice, byte]
            elif board[LEFT]:
                take_step(board, plain_int(DEAL), stock)
            else:
                break
        for card in range(CARDS):
            scores[game] += board[card] == HOME
