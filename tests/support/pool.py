"""Fills the pool of deals without the solver."""

from apps.deal_pool.models import Deal
from apps.engine.decks import fresh_seed, shuffled
from tests.support.vectors import WINS


def fill_pool(game="summit", count=10, deck=None, bot_lines=None):
    """By default all have the cards that `WINS[game]["moves"]` wins, under seeds of their own.

    So `audit` would object to them. Where it runs, use `add_seeds`.
    """
    deck = deck or shuffled(game, WINS[game]["seed"])
    return Deal.objects.bulk_create(
        _deal(game, fresh_seed(), deck, bot_lines) for _ in range(count)
    )


def add_seeds(game, *seeds, bot_lines=None):
    """Deals whose cards follow from their seeds. A seed can be raced only once."""
    return Deal.objects.bulk_create(
        _deal(game, seed, shuffled(game, seed), bot_lines) for seed in seeds
    )


def _deal(game, seed, deck, bot_lines):
    """On the cards of `WINS` the bots play 8, 20 and all of its moves. On others they draw once."""
    cards = tuple(deck.split() if isinstance(deck, str) else deck)
    moves = WINS[game]["moves"] if cards == shuffled(game, WINS[game]["seed"]) else ["d"]
    lines = {"easy": moves[:8], "medium": moves[:20], "hard": moves} | (bot_lines or {})
    return Deal(
        game=game,
        seed=seed,
        deck=" ".join(cards),
        difficulty="medium",
        bot_lines={strength: " ".join(line) for strength, line in lines.items()},
    )


def fill_shelf(game, choice, count=1):
    """Deals for free play, with the same cards as those of `fill_pool`."""
    deals = fill_pool(game, count)
    Deal.objects.filter(seed__in=[deal.seed for deal in deals]).update(choice=choice)
    return deals
