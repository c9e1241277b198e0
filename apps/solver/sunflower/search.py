"""Best-first search over boards, each visited once."""

from typing import NamedTuple, Self

import numpy as np

from apps.engine.position import COLUMNS
from apps.solver.kernels import Array, kernel, plain_int
from apps.solver.sunflower.board import BOARD_BYTES, CARDS, FACE_DOWN, HOME, LEFT, PLACE, RANK_STEP
from apps.solver.sunflower.disorder import Weights, disorder
from apps.solver.sunflower.steps import DEAL_ROW, MOST_STEPS, list_steps, take_step

WORDS = BOARD_BYTES // 8
STAGES = 5
PRIORITIES = 2_048
NONE = -1

WON, EXHAUSTED, OUT_OF_NODES = range(3)

# The columns of `Tree.nodes`.
PARENT, STEP, KIND, DEPTH, COST, NEXT = range(6)


class Outlook(NamedTuple):
    weights: Weights
    horizon: int = DEAL_ROW  # A step of a later kind makes a node, but nothing follows it.
    peek: bool = True  # Whether to weigh what the face-down cards are.
    prune: bool = True


class Tree(NamedTuple):
    """A search's memory. Node 0 is the root, and there is room for a budget of nodes."""

    boards: Array
    words: Array  # The same memory as `boards`, eight bytes at a time.
    nodes: Array
    seen: Array  # An open-addressed hash table of nodes.
    queues: Array  # [deals left, priority]: the first of a list of nodes, linked by NEXT.
    lowest: Array  # [deals left]: no node waits at a lower priority.
    steps: Array
    above: Array

    @classmethod
    def planted(cls, root: Array, budget: int) -> Self:
        boards = np.empty((budget + 1, BOARD_BYTES), np.uint8)
        boards[0] = root
        return cls(
            boards,
            boards.view(np.int64),
            np.empty((budget + 1, NEXT + 1), np.int32),
            np.empty(2 << budget.bit_length(), np.int32),
            np.empty((STAGES, PRIORITIES), np.int32),
            np.empty(STAGES, np.int64),
            np.empty(MOST_STEPS, np.int64),
            np.empty(PLACE + 1, np.uint8),
        )

    def steps_to(self, node: int) -> list[int]:
        steps = []
        while node:
            steps.append(int(self.nodes[node, STEP]))
            node = self.nodes[node, PARENT]
        return steps[::-1]


@kernel
def search(tree: Tree, stock: Array, outlook: Outlook) -> tuple[int, int]:
    """Returns how it ended and how many nodes it made. If it WON, the last node is the win.

    Each number of deals left has a queue of its own, and they take turns, so that the boards
    after one bad deal cannot swallow the budget.
    """
    boards, words, nodes, seen, queues, lowest, steps, above = tree
    weights, horizon, peek, prune = outlook
    unseen = plain_int(0)
    for card in range(0 if peek else CARDS):
        unseen |= (boards[0, card] >= FACE_DOWN) << card
    for slot in range(len(seen)):
        seen[slot] = NONE
    for stage in range(STAGES):
        lowest[stage] = PRIORITIES
        for priority in range(PRIORITIES):
            queues[stage, priority] = NONE

    count = turn = waiting = untried = step = kind = depth = 0
    parent = NONE
    while True:
        # The board after the last node is a candidate. It becomes a node if it is new.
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
            if count == len(boards) - 1:
                return OUT_OF_NODES, count
            board, node = boards[count], nodes[count]
            cost = disorder(board, weights, unseen, above)
            node[PARENT], node[STEP], node[KIND] = parent, step, kind
            node[DEPTH], node[COST] = depth, cost
            if kind <= horizon:
                stage = (board[LEFT] + COLUMNS - 1) // COLUMNS
                priority = min(cost + weights.step * depth, PRIORITIES - 1)
                node[NEXT], queues[stage, priority] = queues[stage, priority], count
                lowest[stage] = min(lowest[stage], priority)
                waiting += 1
            seen[slot] = count
            count += 1
            kings_home = 0
            for king in range(CARDS - RANK_STEP, CARDS):
                kings_home += board[king] == HOME
            if kings_home == RANK_STEP:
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
                untried = list_steps(boards[parent], steps, prune)

        untried -= 1
        step, depth = steps[untried], nodes[parent, DEPTH] + 1
        for word in range(WORDS):
            words[count, word] = words[parent, word]
        kind = take_step(boards[count], step, stock)
