"""A card is two characters, rank then suit: `TH` is the ten of hearts."""

from apps.engine.translation import gettext, gettext_noop

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK_OF: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in PACK}
SUIT_OF: dict[Card, int] = {card: SUITS.index(card[1]) for card in PACK}

_RANK_NAMES = (
    gettext_noop("ace"),
    gettext_noop("2"),
    gettext_noop("3"),
    gettext_noop("4"),
    gettext_noop("5"),
    gettext_noop("6"),
    gettext_noop("7"),
    gettext_noop("8"),
    gettext_noop("9"),
    gettext_noop("10"),
    gettext_noop("jack"),
    gettext_noop("queen"),
    gettext_noop("king"),
)
_NAME_BY_SUIT = (
    # Translators: A card's name. Word the sentences that take it so that any gender fits.
    gettext_noop("%(rank)s of clubs"),
    gettext_noop("%(rank)s of diamonds"),
    gettext_noop("%(rank)s of hearts"),
    gettext_noop("%(rank)s of spades"),
)


def name_of(card: Card) -> str:
    rank = gettext(_RANK_NAMES[RANK_OF[card] - 1])
    return gettext(_NAME_BY_SUIT[SUIT_OF[card]]) % {"rank": rank}
