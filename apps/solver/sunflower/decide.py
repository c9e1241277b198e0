"""Decides a layout by a series of searches, each with more nodes and other weights."""

from typing import NamedTuple

from apps.engine.sunflower import Sunflower
from apps.solver.kernels import Array
from apps.solver.solution import Solution
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.layout import layout_of, moves_of, stock_of
from apps.solver.sunflower.search import OUT_OF_NODES, WON, SearchOptions, Tree, search
from apps.solver.sunflower.shorten import shorten

QUICK_BUDGET = 30_000
ROUNDS = (
    (QUICK_BUDGET, Weights(6, 2, 6, 6, 8, 6, 2, 2, 4)),
    (70_000, Weights(2, 2, 6, 2, 6, 9, 4, 3, 0)),
    (900_000, Weights(6, 10, 6, 8, 6, 2, 1, 2, 1)),
)
DEFAULT_BUDGET = sum(nodes for nodes, _ in ROUNDS)


class Decision(NamedTuple):
    winnable: bool | None
    actions: list[int]
    nodes: int


def decide(layout: Array, stock: Array, budget: int = DEFAULT_BUDGET) -> Decision:
    """A loss is reported only when a search has run out of layouts, not out of nodes."""
    spent = 0
    for nodes, weights in ROUNDS:
        if spent >= budget:
            break
        tree = Tree.from_root(layout, min(nodes, budget - spent))
        outcome, count = search(tree, stock, SearchOptions(weights))
        spent += count
        if outcome == WON:
            return Decision(True, tree.actions_to(count - 1), spent)
        if outcome != OUT_OF_NODES:
            return Decision(False, [], spent)
    return Decision(None, [], spent)


def solve_within(position: Sunflower, budget: int = DEFAULT_BUDGET) -> Solution:
    layout, stock = layout_of(position), stock_of(position)
    winnable, actions, _ = decide(layout, stock, budget)
    return Solution(winnable, None, moves_of(position, shorten(layout, stock, actions)))
