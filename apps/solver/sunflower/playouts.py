"""A *playout* is the rest of a game, played by a bot on one arrangement of the hidden cards."""

import numpy as np

from apps.solver.kernels import Array, kernel, plain_int
from apps.solver.sunflower.layout import CARDS, FACE_DOWN, LAYOUT_BYTES, LOCATION
from apps.solver.sunflower.search import SearchOptions, Tree
from apps.solver.sunflower.simulated_players import SEARCH_OPTIONS, play_out


class Bot:
    """The fair player's method with some lookahead. It counts the nodes that it has made."""

    def __init__(self, lookahead: int) -> None:
        self.tree = Tree.from_root(np.zeros(LAYOUT_BYTES, np.uint8), lookahead)
        self.nodes = 0

    def wins(self, layout: Array, stock: Array, arrangements: Array) -> Array:
        """Whether it wins on each arrangement."""
        won = np.empty(len(arrangements), np.bool_)
        self.nodes += _play_each(
            self.tree, layout, stock, SEARCH_OPTIONS, arrangements, np.empty_like(stock), won
        )
        return won


@kernel
def _play_each(
    tree: Tree,
    root: Array,
    stock: Array,
    options: SearchOptions,
    arrangements: Array,
    new_stock: Array,
    won: Array,
) -> int:
    layout, total, no_noise = tree.layouts[0], 0, plain_int(1)
    for game in range(len(won)):
        new_card = arrangements[game]
        for card in range(CARDS):
            below = root[card] & LOCATION
            location = new_card[below] if below < CARDS else below
            layout[new_card[card]] = root[card] & FACE_DOWN | location
        for byte in range(CARDS, LAYOUT_BYTES):
            layout[byte] = root[byte]
        for index in range(len(stock)):
            new_stock[index] = new_card[stock[index]]
        score, nodes, _ = play_out(tree, new_stock, options, no_noise, no_noise)
        won[game] = score == CARDS
        total += nodes
    return total
