"""The expert bot. It looks ahead without turning a card, and moves to the layout of least disorder.

Its choices do not depend on the hidden cards, so all its actions up to the next one that shows a
card are known at once. They are its *plan*.
"""

from typing import NamedTuple

import numpy as np

from apps.solver.kernels import Array, kernel, plain_int
from apps.solver.sunflower.actions import ONE_WAY, TURN_UP, take_action
from apps.solver.sunflower.disorder import Weights
from apps.solver.sunflower.layout import (
    CARDS,
    DEAL_ACTION,
    FACE_DOWN,
    FOUNDATION,
    LAYOUT_BYTES,
    LOCATION,
    STOCK_SIZE,
)
from apps.solver.sunflower.search import ACTION, COST, KIND, SearchOptions, Tree, search

LOOKAHEAD = 500
OPTIONS = SearchOptions(
    Weights(4, 18, 7, 9, 7, 0, 1, 2, 1), expand_up_to=ONE_WAY, sees_face_down=False
)
AS_THEY_LIE = np.arange(CARDS, dtype=np.uint8)


class Plan(NamedTuple):
    actions: list[int]
    end: bytes  # The layout after them.
    shows_card: bool  # If not, the bot has won or is stuck.


class Expert:
    """Plays layouts that have this stock. It counts its nodes, which measure its work."""

    def __init__(self, stock: Array, lookahead: int = LOOKAHEAD) -> None:
        self.nodes = 0
        self._stock = stock
        self._tree = Tree.from_root(np.zeros(LAYOUT_BYTES, np.uint8), lookahead)
        self._steps: dict[bytes, list[int]] = {}

    def plan(self, layout: Array) -> Plan:
        """It visits no layout twice."""
        layout, shows_card = layout.copy(), False
        paths: dict[bytes, list[int]] = {layout.tobytes(): []}
        while not shows_card and (step := self._step(layout)):
            for action in step:
                path = [*paths[layout.tobytes()], action]
                shows_card = take_action(layout, action, self._stock) >= TURN_UP
                paths.setdefault(layout.tobytes(), path)
        return Plan(paths[layout.tobytes()], layout.tobytes(), shows_card)

    def plan_after(self, layout: Array, action: int) -> Plan:
        """The plan that begins with this action."""
        layout = layout.copy()
        if take_action(layout, action, self._stock) >= TURN_UP:
            return Plan([action], layout.tobytes(), shows_card=True)
        plan = self.plan(layout)
        return plan._replace(actions=[action, *plan.actions])

    def score(self, layout: Array) -> int:
        return int(self.scores(layout, np.array([AS_THEY_LIE]))[0])

    def scores(self, layout: Array, arrangements: Array) -> Array:
        """Plays to the end once for each row, which gives the card that takes each card's place."""
        scores, stock = np.empty(len(arrangements), np.int64), np.empty_like(self._stock)
        self.nodes += _play(self._tree, layout, self._stock, OPTIONS, arrangements, stock, scores)
        return scores

    def _step(self, layout: Array) -> list[int]:
        """The actions that follow from one look ahead."""
        key = layout.tobytes()
        if key not in self._steps:
            self._tree.layouts[0] = layout
            node, count = _choose(self._tree, self._stock, OPTIONS)
            self.nodes += count
            self._steps[key] = self._tree.actions_to(node)
        return self._steps[key] or ([DEAL_ACTION] if layout[STOCK_SIZE] else [])


@kernel
def _choose(tree: Tree, stock: Array, options: SearchOptions) -> tuple[int, int]:
    """The node to move to, or 0 to deal or stop, and how many nodes it looked at."""
    _, count = search(tree, stock, options)
    nodes, best, last_resort = tree.nodes, 0, 0
    for node in range(1, count):
        if nodes[node, COST] < nodes[best, COST]:
            best = node
        gains = nodes[node, KIND] == TURN_UP or nodes[node, ACTION] & LOCATION == FOUNDATION
        if gains and (not last_resort or nodes[node, COST] < nodes[last_resort, COST]):
            last_resort = node
    return (best if best or tree.layouts[0, STOCK_SIZE] else last_resort), count


@kernel
def _play(
    tree: Tree,
    root: Array,
    root_stock: Array,
    options: SearchOptions,
    arrangements: Array,
    stock: Array,
    scores: Array,
) -> int:
    layout, nodes = tree.layouts[0], 0
    for game in range(len(scores)):
        new_card = arrangements[game]
        for card in range(CARDS):
            below = root[card] & LOCATION
            location = new_card[below] if below < CARDS else below
            layout[new_card[card]] = root[card] & FACE_DOWN | location
        for byte in range(CARDS, LAYOUT_BYTES):
            layout[byte] = root[byte]
        for index in range(len(stock)):
            stock[index] = new_card[root_stock[index]]

        while True:
            choice, count = _choose(tree, stock, options)
            nodes += count
            if choice:
                for byte in range(LAYOUT_BYTES):
                    layout[byte] = tree.layouts[choice, byte]
            elif layout[STOCK_SIZE]:
                take_action(layout, plain_int(DEAL_ACTION), stock)
            else:
                break
        scores[game] = 0
        for card in range(CARDS):
            scores[game] += layout[card] == FOUNDATION
    return nodes
