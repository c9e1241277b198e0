from hashlib import sha256

import pytest

from apps.engine.decks import commitment, fresh_seed, parse_deck, shuffled
from apps.engine.errors import Malformed

DECK = shuffled("summit", "example")
CLEAN = " ".join(DECK)


def test_the_deck_of_a_seed_never_changes():
    assert CLEAN.startswith("7S JC TC 9C AH 6D 7H")
    assert shuffled("sunflower", "example") != DECK != shuffled("summit", "example ")


def test_the_commitment_covers_seed_and_deck():
    assert commitment("example", DECK) == sha256(f"example:{CLEAN}".encode()).hexdigest()


def test_a_fresh_seed_holds_128_bits():
    assert len(bytes.fromhex(fresh_seed())) == 16
    assert fresh_seed() != fresh_seed()


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        CLEAN.replace("T", "10"),
        CLEAN.replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠")),
        CLEAN.translate(str.maketrans("CDHS", "♧♢♡♤")),
        CLEAN.replace("H", "♥\ufe0f"),
        CLEAN.replace(" ", ", ") + ",",
        CLEAN.replace(" ", ";"),
        "\ufeff" + CLEAN.replace(" ", "\r\n") + "\r\n",
        "\ufeff " + CLEAN + " \u200b",
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "，").replace("7", "７"),
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert parse_deck(typed) == DECK


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (CLEAN.replace("JC", "7s"), r"Doubled: 7S\. Missing: JC\."),
        (CLEAN.replace("JC ", ""), r"this has 51\. Missing: JC\."),
        (CLEAN + " 10c", r"this has 53\. Doubled: TC\."),
        (CLEAN.replace("JC", "11c"), "Not a card: '11c'"),
        (CLEAN.replace("JC", "joker"), "Not a card: 'joker'"),
        (CLEAN * 100, "at most 2,000 characters"),
    ],
)
def test_an_error_names_the_cause(typed, cause):
    with pytest.raises(Malformed, match=cause):
        parse_deck(typed)
