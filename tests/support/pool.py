"""Fills the pool of deals without the solver."""

from apps.deal_pool.models import Deal
from apps.engine.decks import fresh_seed, shuffled
from tests.support.vectors import WINS


def fill_pool(game="summit", count=10, deck=None, bot_lines=None):
    """Each deal has a seed of its own, but all have the cards that `WINS[game]["moves"]` wins.

    The hard bot plays that line, the medium one its first 20 moves, and the easy one its first 8.
    With another `deck`, the bots only draw once, unless `bot_lines` says otherwise.
    """
    moves = ["d"] if deck else WINS[game]["moves"]
    lines = {"easy": moves[:8], "medium": moves[:20], "hard": moves} | (bot_lines or {})
    deck = deck or shuffled(game, WINS[game]["seed"])
    return Deal.objects.bulk_create(
        Deal(
            game=game,
            seed=fresh_seed(),
            deck=deck if isinstance(deck, str) else " ".join(deck),
            difficulty="medium",
            bot_lines={strength: " ".join(line) for strength, line in lines.items()},
        )
        for _ in range(count)
    )
