"""The coach, for any game. Each call gives None for a game whose solver does not offer it."""

from apps.engine.decks import Deck
from apps.engine.games import GAMES
from apps.engine.position import Move
from apps.solver.coaching import Advice, Coaching, Evidence
from apps.solver.games import SOLVERS


def coach(game: str, deck: Deck, line: list[Move], *, resigned: bool = False) -> Coaching | None:
    """Was it the player, or the cards? With `resigned`, stopping there is judged as a move."""
    return SOLVERS[game].coach(GAMES[game].deal(deck), line, resigned=resigned)


def advise(game: str, deck: Deck, line: list[Move]) -> Advice | None:
    """The next move, chosen without a look at the hidden cards."""
    return SOLVERS[game].advise(GAMES[game].deal(deck), line)


def evidence(game: str, deck: Deck, line: list[Move]) -> Evidence | None:
    """For moderators, and only once the cards are public."""
    return SOLVERS[game].evidence(GAMES[game].deal(deck), line)
