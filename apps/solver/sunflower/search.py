"""Best-first search over layouts, each visited once."""

from typing import NamedTuple, Self

import numpy as np

from apps.engine.position import COLUMNS
from apps.solver.kernels import Array, kernel, plain_int
from apps.solver.sunflower.actions import (
    DEAL_ROW,
    MOST_ACTIONS,
    ONE_WAY,
    list_actions,
    take_action,
)
from apps.solver.sunflower.disorder import Weights, disorder, disorder_of_card
from apps.solver.sunflower.layout import (
    CARD_SHIFT,
    CARDS,
    DEAL_ACTION,
    FACE_DOWN,
    FOUNDATION,
    LAYOUT_BYTES,
    LOCATION,
    PER_RANK,
    STOCK_SIZE,
)

WORDS = LAYOUT_BYTES // 8
STAGES = 5
PRIORITIES = 2_048
NONE = -1

WON, EXHAUSTED, OUT_OF_NODES = range(3)

# The columns of `Tree.nodes`.
PARENT, ACTION, KIND, DEPTH, COST, NEXT = range(6)


class SearchOptions(NamedTuple):
    weights: Weights
    expand_up_to: int = DEAL_ROW  # An action of a later kind makes a node with no children.
    sees_face_down: bool = True  # If not, it must expand no node that turns a card or deals.
    prune: bool = True


class Tree(NamedTuple):
    """A search's memory. Node 0 is the root, and there is room for a budget of nodes."""

    layouts: Array
    words: Array  # The same memory as `layouts`, eight bytes at a time.
    nodes: Array
    seen: Array  # An open-addressed hash table of nodes.
    queues: Array  # [deals left, priority]: the first of a list of nodes, linked by NEXT.
    lowest: Array  # [deals left]: no node waits at a lower priority.
    actions: Array
    above: Array

    @classmethod
    def from_root(cls, root: Array, budget: int) -> Self:
        layouts = np.empty((budget + 1, LAYOUT_BYTES), np.uint8)
        layouts[0] = root
        return cls(
            layouts,
            layouts.view(np.int64),
            np.empty((budget + 1, NEXT + 1), np.int32),
            np.empty(2 << budget.bit_length(), np.int32),
            np.empty((STAGES, PRIORITIES), np.int32),
            np.empty(STAGES, np.int64),
            np.empty(MOST_ACTIONS, np.int64),
            np.empty(LOCATION + 1, np.uint8),
        )

    def actions_to(self, node: int) -> list[int]:
        actions = []
        while node:
            actions.append(int(self.nodes[node, ACTION]))
            node = self.nodes[node, PARENT]
        return actions[::-1]


@kernel
def search(tree: Tree, stock: Array, options: SearchOptions) -> tuple[int, int]:
    """Returns how it ended and how many nodes it made. If it WON, the last node is the win.

    Each number of deals left has a queue of its own, and they take turns, so that the layouts
    after one bad deal cannot use up the budget.
    """
    layouts, words, nodes, seen, queues, lowest, actions, above = tree
    weights, expand_up_to, sees_face_down, prune = options
    unseen = plain_int(0)
    for card in range(0 if sees_face_down else CARDS):
        unseen |= (layouts[0, card] >= FACE_DOWN) << card
    for slot in range(len(seen)):
        seen[slot] = NONE
    for stage in range(STAGES):
        lowest[stage] = PRIORITIES
        for priority in range(PRIORITIES):
            queues[stage, priority] = NONE

    count = turn = waiting = untried = action = kind = depth = 0
    parent = NONE
    while True:
        # The layout after the last node is a candidate. It becomes a node if it is new.
        digest = 0
        for word in range(WORDS):
            digest = (digest ^ digest >> 29 ^ words[count, word]) * 0x2545F4914F6CDD1D
        slot = digest >> 36 & len(seen) - 1
        while seen[slot] != NONE:
            difference = 0
            for word in range(WORDS):
                difference |= words[count, word] ^ words[seen[slot], word]
            if not difference:
                break
            slot = slot + 1 & len(seen) - 1
        else:
            if count == len(layouts) - 1:
                return OUT_OF_NODES, count
            layout, node = layouts[count], nodes[count]
            if kind == DEAL_ROW and not sees_face_down:
                cost = nodes[parent, COST]
            elif count and kind <= ONE_WAY and action & LOCATION != FOUNDATION:
                card = action >> CARD_SHIFT
                cost = nodes[parent, COST] + disorder_of_card(layout, weights, unseen, card)
                cost -= disorder_of_card(layouts[parent], weights, unseen, card)
            else:
                cost = disorder(layout, weights, unseen, above)
            node[PARENT], node[ACTION], node[KIND] = parent, action, kind
            node[DEPTH], node[COST] = depth, cost
            if kind <= expand_up_to:
                stage = (layout[STOCK_SIZE] + COLUMNS - 1) // COLUMNS
                priority = min(cost + weights.action * depth, PRIORITIES - 1)
                node[NEXT], queues[stage, priority] = queues[stage, priority], count
                lowest[stage] = min(lowest[stage], priority)
                waiting += 1
            seen[slot] = count
            count += 1
            kings_done = 0
            for king in range(CARDS - PER_RANK, CARDS):
                kings_done += layout[king] == FOUNDATION
            if kings_done == PER_RANK:
                return WON, count

        while not untried:
            if not waiting:
                return EXHAUSTED, count
            turn = (turn + 1) % STAGES
            while lowest[turn] < PRIORITIES and queues[turn, lowest[turn]] == NONE:
                lowest[turn] += 1
            if lowest[turn] < PRIORITIES:
                parent = queues[turn, lowest[turn]]
                queues[turn, lowest[turn]] = nodes[parent, NEXT]
                waiting -= 1
                untried = list_actions(layouts[parent], actions, prune)

        untried -= 1
        action, depth = actions[untried], nodes[parent, DEPTH] + 1
        for word in range(WORDS):
            words[count, word] = words[parent, word]
        if action == DEAL_ACTION and not sees_face_down:
            # Dealing is slow, and this search may not look at the row. The node only takes up room.
            layouts[count, STOCK_SIZE], kind = 0, DEAL_ROW
        else:
            kind = take_action(layouts[count], action, stock)
