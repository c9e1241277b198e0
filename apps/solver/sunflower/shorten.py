"""Takes needless actions out of a winning line."""

import numpy as np

from apps.solver.kernels import Array, kernel, plain_bool
from apps.solver.sunflower.actions import MOST_ACTIONS, list_actions, take_action
from apps.solver.sunflower.layout import CARD_SHIFT, DEAL_ACTION, FOUNDATION, LAYOUT_BYTES, LOCATION

MOST_TRIED_ACTIONS = 1_000_000


def shorten(root: Array, stock: Array, actions: list[int]) -> list[int]:
    line = np.array(actions, np.int64)
    length = _shorten(
        root,
        stock,
        line,
        np.empty_like(line),
        np.empty((2, LAYOUT_BYTES), np.uint8),
        np.empty((2, MOST_ACTIONS), np.int64),
    )
    return list(line[:length].tolist())


@kernel
def _shorten(
    root: Array, stock: Array, line: Array, rest: Array, layouts: Array, lists: Array
) -> int:
    """Drops or replaces one action, then plays whatever is still legal of the actions after it.

    If that wins in fewer actions, it becomes the line. This repeats until nothing helps.
    """
    layout, trial, candidates, legal = layouts[0], layouts[1], lists[0], lists[1]
    length, longer, tried = len(line), len(line) + 1, 0
    prune = plain_bool(False)
    while length < longer:
        longer, at = length, 0
        for byte in range(LAYOUT_BYTES):
            layout[byte] = root[byte]
        while at < length and tried < MOST_TRIED_ACTIONS:
            optional = line[at] != DEAL_ACTION and line[at] & LOCATION != FOUNDATION
            for candidate in range(-1, list_actions(layout, candidates, prune) if optional else -1):
                if candidate >= 0 and candidates[candidate] in (line[at], DEAL_ACTION):
                    continue
                for byte in range(LAYOUT_BYTES):
                    trial[byte] = layout[byte]
                kept = 0
                for index in range(at + (candidate < 0), length):
                    action = candidates[candidate] if index == at else line[index]
                    if action != DEAL_ACTION and trial[action >> CARD_SHIFT] == action & LOCATION:
                        continue
                    tried += 1
                    allowed = False
                    for other in range(list_actions(trial, legal, prune)):
                        allowed |= legal[other] == action
                    if allowed:
                        take_action(trial, action, stock)
                        rest[kept] = action
                        kept += 1
                    elif action & LOCATION == FOUNDATION:
                        kept = length
                        break
                if at + kept < length:
                    for index in range(kept):
                        line[at + index] = rest[index]
                    length = at + kept
                    break
            else:
                take_action(layout, line[at], stock)
                at += 1
    return length
