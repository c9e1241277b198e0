"""A card is two characters, rank then suit: `TH` is the ten of hearts."""

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK_OF: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in PACK}
SUIT_OF: dict[Card, int] = {card: SUITS.index(card[1]) for card in PACK}

_RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


def name_of(card: Card) -> str:
    return f"{_RANK_NAMES[RANK_OF[card] - 1]} of {_SUIT_NAMES[SUIT_OF[card]]}"
