"""Decides a board by a series of searches, each with more nodes and another taste."""

from typing import NamedTuple

from apps.solver.kernels import Array
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.search import OUT_OF_NODES, WON, Outlook, Tree, search

QUICK_BUDGET = 30_000
ROUNDS = (
    (QUICK_BUDGET, Weights(6, 2, 6, 6, 8, 6, 2, 2, 4)),
    (70_000, Weights(2, 2, 6, 2, 6, 9, 4, 3, 0)),
    (900_000, Weights(6, 10, 6, 8, 6, 2, 1, 2, 1)),
)
DEFAULT_BUDGET = sum(nodes for nodes, _ in ROUNDS)


class Verdict(NamedTuple):
    winnable: bool | None
    steps: list[int]
    nodes: int


def decide(board: Array, stock: Array, budget: int = DEFAULT_BUDGET) -> Verdict:
    """A loss is reported only when a search has run out of boards, not out of nodes."""
    spent = 0
    for nodes, weights in ROUNDS:
        if spent >= budget:
            break
        tree = Tree.planted(board, min(nodes, budget - spent))
        ending, count = search(tree, stock, Outlook(weights))
        spent += count
        if ending == WON:
            return Verdict(True, tree.steps_to(count - 1), spent)
        if ending != OUT_OF_NODES:
            return Verdict(False, [], spent)
    return Verdict(None, [], spent)
