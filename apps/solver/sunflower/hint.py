"""Picks one action at a time, with no memory, and still does not lead the player round a loop.

Only reversible actions can form a loop. The layouts that they connect are a *group*, and any other
action is an *exit* from it. Searches from two layouts of a group may each point at the other. So a
reversible action is suggested only along a shortest path to an exit that is the same for the whole
group: the one taken from its layout of least disorder or, if the group is too large to list, the
nearest that wins.
"""

import numpy as np

from apps.solver.kernels import Array
from apps.solver.sunflower.actions import DEAL_ROW, REVERSIBLE, take_action
from apps.solver.sunflower.decide import QUICK_BUDGET, decide
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.search import ACTION, COST, EXHAUSTED, KIND, SearchOptions, Tree, search
from apps.solver.sunflower.shorten import shorten
from apps.solver.sunflower.simulated_players import WEIGHTS

NEAREST_FIRST = SearchOptions(Weights(action=1), expand_up_to=REVERSIBLE, prune=False)
LEAST_DISORDER_FIRST = SearchOptions(WEIGHTS, expand_up_to=REVERSIBLE, prune=False)
GROUP_NODES = 10_000
EXITS_TRIED = 12


def next_action(layout: Array, stock: Array) -> tuple[int | None, bool | None]:
    """An action, unless only reversible ones are left, and whether the layout can be won."""
    winnable, actions, _ = decide(layout, stock)
    actions = shorten(layout, stock, actions)
    if winnable and not actions:
        return None, True
    if actions and take_action(layout.copy(), actions[0], stock) != REVERSIBLE:
        return actions[0], True

    group = Group(layout, stock)
    if winnable is not False and (path := group.winning_path()):
        return path[0], True
    path = actions or group.nearest_path()
    return (path[0] if path else None), winnable


class Group:
    def __init__(self, layout: Array, stock: Array) -> None:
        self._stock = stock
        self._tree = Tree.from_root(layout, GROUP_NODES)
        outcome, count = search(self._tree, stock, NEAREST_FIRST)
        self._is_complete = outcome == EXHAUSTED
        self._layouts, self._nodes = self._tree.layouts[:count], self._tree.nodes[:count]

    def winning_path(self) -> list[int]:
        return self._path_to_shared_exit() if self._is_complete else self._nearest_winning_path()

    def nearest_path(self) -> list[int]:
        exits = self._exits()
        return self._tree.actions_to(exits[0]) if exits else []

    def _exits(self) -> list[int]:
        """Nearest first: a few that move a card and one of each such action, then a few deals."""
        kinds = self._nodes[:, KIND]
        moves = np.flatnonzero((kinds != REVERSIBLE) & (kinds != DEAL_ROW))
        _, varied = np.unique(self._nodes[moves, ACTION], return_index=True)
        moves = np.union1d(moves[:EXITS_TRIED], moves[varied])
        deals = np.flatnonzero(kinds == DEAL_ROW)
        return [*moves.tolist(), *deals[:EXITS_TRIED].tolist()]

    def _nearest_winning_path(self) -> list[int]:
        for node in self._exits():
            if decide(self._layouts[node], self._stock, QUICK_BUDGET).winnable:
                return self._tree.actions_to(node)
        return []

    def _path_to_shared_exit(self) -> list[int]:
        """Every layout of the group finds the same one of least disorder, and so the same exit."""
        tree = Tree.from_root(self._layouts[0], GROUP_NODES)
        _, count = search(tree, self._stock, LEAST_DISORDER_FIRST)
        members = np.flatnonzero(tree.nodes[:count, KIND] == REVERSIBLE)
        order = np.lexsort((*tree.words[members].T, tree.nodes[members, COST]))
        layout = tree.layouts[members[order[0]]]

        for action in shorten(layout, self._stock, decide(layout, self._stock).actions):
            if take_action(layout, action, self._stock) != REVERSIBLE:
                (node,) = np.flatnonzero((self._layouts == layout).all(axis=1)).tolist()
                return self._tree.actions_to(node)
        return []
