"""A deck is all 52 cards in dealing order. It comes from a seed, or is typed in."""

import re
import secrets
import unicodedata
from collections import Counter
from hashlib import sha256

from apps.engine.cards import PACK, RANK_OF, Card
from apps.engine.errors import Malformed, quoted
from apps.engine.translation import gettext, ngettext

Deck = tuple[Card, ...]

MAX_DECK_TEXT = 2_000

_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS")
# Pasted text brings emoji selectors, direction marks and zero-width characters along, unseen.
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")


def fresh_seed() -> str:
    """128 random bits: with fewer, the visible cards would give away the hidden ones."""
    return secrets.token_hex(16)


def shuffled(game: str, seed: str) -> Deck:
    """The deck that a seed gives. Stored games and published commitments rely on this order."""
    try:
        prefix = f"{game}:{seed}:".encode()
    except UnicodeEncodeError:
        raise Malformed(gettext("The seed is not valid text. Save it as UTF-8.")) from None
    return tuple(sorted(PACK, key=lambda card: sha256(prefix + card.encode()).digest()))


def commitment(seed: str, deck: Deck) -> str:
    return sha256(f"{seed}:{' '.join(deck)}".encode()).hexdigest()


def words_of(text: str) -> list[str]:
    """What `parse_deck` takes for the cards of a text, whether or not they are cards."""
    return re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))


def parse_deck(text: str) -> Deck:
    """Reads 52 cards as people type them: `10h`, `Th` or `10♥`, between spaces or punctuation."""
    if len(text) > MAX_DECK_TEXT:
        message = ngettext(
            "A deck is at most %(limit)s character; this has %(length)s.",
            "A deck is at most %(limit)s characters; this has %(length)s.",
            MAX_DECK_TEXT,
        )
        raise Malformed(message % {"limit": f"{MAX_DECK_TEXT:,}", "length": f"{len(text):,}"})
    words = words_of(text)
    deck = tuple(word.translate(_SUIT_SYMBOLS).upper().replace("10", "T") for word in words)

    not_cards = [word for word, card in zip(words, deck, strict=True) if card not in RANK_OF]
    if not_cards:
        message = gettext(
            "Not a card: %(words)s. Write a rank and then a suit, such as 10h, Th or 10♥."
        )
        raise Malformed(message % {"words": ", ".join(map(quoted, not_cards[:5]))})
    _check_each_card_once(deck)
    return deck


def _check_each_card_once(deck: Deck) -> None:
    counts = Counter(deck)
    faults = []
    if doubled := [card for card in PACK if counts[card] > 1]:
        message = ngettext("Doubled: %(cards)s.", "Doubled: %(cards)s.", len(doubled))
        faults.append(message % {"cards": ", ".join(doubled)})
    if missing := [card for card in PACK if counts[card] == 0]:
        message = ngettext("Missing: %(cards)s.", "Missing: %(cards)s.", len(missing))
        faults.append(message % {"cards": ", ".join(missing)})
    if faults:
        message = ngettext(
            "A deck holds each of the 52 cards once; this has %(count)d.",
            "A deck holds each of the 52 cards once; this has %(count)d.",
            len(deck),
        )
        raise Malformed(" ".join([message % {"count": len(deck)}, *faults]))
