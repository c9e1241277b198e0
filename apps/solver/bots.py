"""The bots that people race. Each chooses its moves from what a player could see."""

from random import Random

from apps.engine.decks import Deck
from apps.engine.games import GAMES
from apps.engine.position import Move
from apps.solver.games import SOLVERS

STRENGTHS = ("easy", "medium", "hard")


def race_line(game: str, deck: Deck, strength: str) -> list[Move]:
    deal = GAMES[game].deal(deck)
    # Even its whims follow from the visible cards alone.
    return SOLVERS[game].race_line(deal, strength, Random(f"{strength}:{deal.view()}"))
