"""Has the solver make deals for the pool. Loads Numba, so only tasks and commands import it."""

from apps.core.storage.database import write_transaction
from apps.deal_pool.models import Choice, Deal, Strength
from apps.engine.decks import shuffled
from apps.solver.appraisal import find_easy, find_winnable
from apps.solver.bots import race_line


def add_deal(game: str) -> None:
    seed, difficulty = find_winnable(game)
    deck = shuffled(game, seed)
    lines = {strength: " ".join(race_line(game, deck, strength)) for strength in Strength.values}
    with write_transaction():
        Deal.objects.create(
            game=game, seed=seed, deck=" ".join(deck), difficulty=difficulty, bot_lines=lines
        )


def add_to_shelf(game: str, choice: str) -> bool:
    """False if no such deal was found this time."""
    found = find_easy(game) if choice == Choice.EASY else find_winnable(game)
    if found is None:
        return False
    seed, difficulty = found
    deck = " ".join(shuffled(game, seed))
    with write_transaction():
        Deal.objects.create(
            game=game, seed=seed, deck=deck, difficulty=difficulty, choice=choice, bot_lines={}
        )
    return True
