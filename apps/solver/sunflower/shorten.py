"""Takes the detours out of a winning line."""

import numpy as np

from apps.solver.kernels import Array, kernel, plain_bool
from apps.solver.sunflower.board import BOARD_BYTES, CARD_SHIFT, DEAL, HOME, PLACE
from apps.solver.sunflower.steps import MOST_STEPS, list_steps, take_step

MOST_TRIED_STEPS = 1_000_000


def shorten(root: Array, stock: Array, steps: list[int]) -> list[int]:
    line = np.array(steps, np.int64)
    length = _shorten(
        root,
        stock,
        line,
        np.empty_like(line),
        np.empty((2, BOARD_BYTES), np.uint8),
        np.empty((2, MOST_STEPS), np.int64),
    )
    return list(line[:length].tolist())


@kernel
def _shorten(
    root: Array, stock: Array, line: Array, rest: Array, boards: Array, lists: Array
) -> int:
    """Drops or replaces one step, then plays whatever is still legal of the steps after it.

    If that wins in fewer steps, it becomes the line. This repeats until nothing helps.
    """
    board, trial, options, legal = boards[0], boards[1], lists[0], lists[1]
    length, longer, tried = len(line), len(line) + 1, 0
    prune = plain_bool(False)
    while length < longer:
        longer, at = length, 0
        for byte in range(BOARD_BYTES):
            board[byte] = root[byte]
        while at < length and tried < MOST_TRIED_STEPS:
            optional = line[at] != DEAL and line[at] & PLACE != HOME
            for option in range(-1, list_steps(board, options, prune) if optional else -1):
                if option >= 0 and options[option] in (line[at], DEAL):
                    continue
                for byte in range(BOARD_BYTES):
                    trial[byte] = board[byte]
                kept = 0
                for index in range(at + (option < 0), length):
                    step = options[option] if index == at else line[index]
                    if step != DEAL and trial[step >> CARD_SHIFT] == step & PLACE:
                        continue
                    tried += 1
                    allowed = False
                    for other in range(list_steps(trial, legal, prune)):
                        allowed |= legal[other] == step
                    if allowed:
                        take_step(trial, step, stock)
                        rest[kept] = step
                        kept += 1
                    elif step & PLACE == HOME:
                        kept = length
                        break
                if at + kept < length:
                    for index in range(kept):
                        line[at + index] = rest[index]
                    length = at + kept
                    break
            else:
                take_step(board, line[at], stock)
                at += 1
    return length
