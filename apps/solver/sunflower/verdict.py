"""Decides a board by a series of searches, each with more nodes and another taste."""

from typing import NamedTuple

from apps.solver.kernels import Array
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.search import OUT_OF_NODES, WON, Outlook, Tree, search

ROUNDS = (
    (30_000, Weights(4, 2, 6, 2, 2, 6, 4, 4, 2, 2)),
    (170_000, Weights(2, 1, 3, 1, 1, 3, 2, 2, 1, 0)),
    (1_800_000, Weights(2, 1, 3, 1, 1, 3, 2, 2, 1, 0)),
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
