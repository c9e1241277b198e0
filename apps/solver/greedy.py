"""A racing bot for any game, until that game has a better one of its own."""

from random import Random

from apps.engine.position import Move, Position

MOST_MOVES = 200
# How often it makes any move, and not the one that scores most.
CARELESSNESS = {"easy": 0.5, "medium": 0.2, "hard": 0}


def greedy_line(position: Position, strength: str, rng: Random) -> list[Move]:
    """Stops when every move leads back to a position that it has been in."""
    line: list[Move] = []
    visited = {str(position.view())}
    while len(line) < MOST_MOVES and (gains := _gains(position, visited)):
        moves = rng.sample(list(gains), len(gains))
        is_careless = rng.random() < CARELESSNESS[strength]
        line.append(moves[0] if is_careless else max(moves, key=gains.__getitem__))
        position = position.play(line[-1])
        visited.add(str(position.view()))
    return line


def _gains(position: Position, visited: set[str]) -> dict[Move, int]:
    """A move that reveals a card is taken to gain nothing, since looking would be a peek."""
    gains = {}
    for move in position.legal():
        after = position.play(move)
        if after.hidden < position.hidden:
            gains[move] = 0
        elif str(after.view()) not in visited:
            gains[move] = after.score - position.score
    return gains
