"""Picks one step at a time, with no memory, and still does not go in circles.

Only shuffles can form a circle. The boards that shuffles connect are a *plateau*, and any other
step is an *exit*, never to be taken back. Searches from two boards of a plateau may each point at
the other. So a shuffle is suggested only along a shortest way to an exit that the whole plateau
agrees on: the one its tidiest board takes or, if it is too large to survey, the nearest that wins.
"""

import numpy as np

from apps.solver.kernels import Array
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.players import TASTE
from apps.solver.sunflower.search import COST, EXHAUSTED, KIND, STEP, Outlook, Tree, search
from apps.solver.sunflower.shorten import shorten
from apps.solver.sunflower.steps import DEAL_ROW, SHUFFLE, take_step
from apps.solver.sunflower.verdict import QUICK_BUDGET, decide

NEAREST_FIRST = Outlook(Weights(step=1), horizon=SHUFFLE, prune=False)
TIDIEST_FIRST = Outlook(TASTE, horizon=SHUFFLE, prune=False)
PLATEAU_NODES = 10_000
EXITS_TRIED = 12


def next_step(board: Array, stock: Array) -> tuple[int | None, bool | None]:
    """A step, unless nothing but shuffling is left, and whether the board can be won."""
    winnable, steps, _ = decide(board, stock)
    steps = shorten(board, stock, steps)
    if winnable and not steps:
        return None, True
    if steps and take_step(board.copy(), steps[0], stock) != SHUFFLE:
        return steps[0], True

    plateau = Plateau(board, stock)
    if winnable is not False and (way := plateau.winning_way()):
        return way[0], True
    way = steps or plateau.nearest_way()
    return (way[0] if way else None), winnable


class Plateau:
    def __init__(self, board: Array, stock: Array) -> None:
        self._stock = stock
        self._tree = Tree.planted(board, PLATEAU_NODES)
        ending, count = search(self._tree, stock, NEAREST_FIRST)
        self._surveyed = ending == EXHAUSTED
        self._boards, self._nodes = self._tree.boards[:count], self._tree.nodes[:count]

    def winning_way(self) -> list[int]:
        return self._way_of_tidiest_board() if self._surveyed else self._nearest_winning_way()

    def nearest_way(self) -> list[int]:
        exits = self._exits()
        return self._tree.steps_to(exits[0]) if exits else []

    def _exits(self) -> list[int]:
        """Nearest first: a few that move a card and one of each such step, then a few deals."""
        kinds = self._nodes[:, KIND]
        moves = np.flatnonzero((kinds != SHUFFLE) & (kinds != DEAL_ROW))
        _, varied = np.unique(self._nodes[moves, STEP], return_index=True)
        moves = np.union1d(moves[:EXITS_TRIED], moves[varied])
        deals = np.flatnonzero(kinds == DEAL_ROW)
        return [*moves.tolist(), *deals[:EXITS_TRIED].tolist()]

    def _nearest_winning_way(self) -> list[int]:
        for node in self._exits():
            if decide(self._boards[node], self._stock, QUICK_BUDGET).winnable:
                return self._tree.steps_to(node)
        return []

    def _way_of_tidiest_board(self) -> list[int]:
        """Every board of the plateau finds the same tidiest one, and so the same exit."""
        tree = Tree.planted(self._boards[0], PLATEAU_NODES)
        _, count = search(tree, self._stock, TIDIEST_FIRST)
        members = np.flatnonzero(tree.nodes[:count, KIND] == SHUFFLE)
        order = np.lexsort((*tree.words[members].T, tree.nodes[members, COST]))
        board = tree.boards[members[order[0]]]

        for step in shorten(board, self._stock, decide(board, self._stock).steps):
            if take_step(board, step, self._stock) != SHUFFLE:
                (node,) = np.flatnonzero((self._boards == board).all(axis=1)).tolist()
                return self._tree.steps_to(node)
        return []
