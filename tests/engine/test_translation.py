import json
import re
from dataclasses import replace

import pytest

from apps.engine import translation
from apps.engine.cards import PACK, name_of
from apps.engine.decks import parse_deck, shuffled
from apps.engine.errors import RuleError
from apps.engine.playthrough import MAX_LOG, Playthrough
from apps.engine.records import RefusedRecord, replay_record
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower

DECK = shuffled("summit", "example")
SUMMIT, SUNFLOWER = Summit.deal(DECK), Sunflower.deal(DECK)
RANKED = Playthrough.start("summit", DECK, practice=False)


class Capitals:
    """A language in capitals, so that a small letter shows text that was missed."""

    def gettext(self, message):
        return re.sub(r"(%\(\w+\)\w)|\w", lambda found: found[1] or found[0].upper(), message)

    def ngettext(self, singular, plural, number):
        return f"[{number}] {self.gettext(plural)}"


@pytest.fixture
def capitals(monkeypatch):
    monkeypatch.setattr(translation, "_translations", translation._translations)
    translation.translate_with(Capitals())


def record(**fields):
    return replay_record(json.dumps({"game": "summit", "seed": "example"} | fields))


REFUSED = [
    lambda: shuffled("summit", "\ud800"),
    lambda: parse_deck("X" * 3000),
    lambda: parse_deck("JOKER"),
    lambda: parse_deck("AC AC"),
    lambda: replay_record("X" * 200_000),
    lambda: replay_record("[]"),
    lambda: record(moves=3),
    lambda: record(seed=None),
    lambda: record(seed=3),
    lambda: record(deck=3),
    lambda: RANKED.play(3),
    lambda: RANKED.play("X"),
    lambda: RANKED.play("u"),
    lambda: RANKED.play("d").play("u"),
    lambda: replace(RANKED, seq=MAX_LOG).play("d"),
    lambda: Playthrough.start("sunflower", DECK, practice=False).play("d").play("u"),
    lambda: replace(SUMMIT, columns=((),) * 7).play("d"),
    lambda: replace(SUMMIT, stock=()).play("d"),
    lambda: replace(SUMMIT, columns=((), ("AC",))).play("1"),
    lambda: replace(SUMMIT, columns=(("AC",),), open="QH").play("1"),
    lambda: Sunflower.check_notation("X"),
    lambda: replace(SUNFLOWER, score=52).play("d"),
    lambda: replace(SUNFLOWER, stock=()).play("d"),
    lambda: replace(SUNFLOWER, columns=((),)).play("1-f"),
    lambda: replace(SUNFLOWER, columns=(("KC",),)).play("1-f"),
    lambda: replace(SUNFLOWER, columns=(("KC",), ("JD",))).play("1-2"),
    lambda: SUNFLOWER.play("1-1"),
    lambda: SUNFLOWER.play("1-2x5"),
]


@pytest.mark.parametrize("refused", REFUSED)
def test_a_refusal_is_translated_whole(capitals, refused):
    with pytest.raises((RuleError, RefusedRecord)) as caught:
        refused()
    assert str(caught.value).isupper()


def test_the_language_chooses_the_plural(capitals):
    with pytest.raises(RuleError, match=r"^\[5\] COLUMN 1 DOES NOT END IN 5 FACE-UP CARDS"):
        SUNFLOWER.play("1-2x5")


def test_the_keys_of_games_are_not_translated(capitals):
    with pytest.raises(
        RefusedRecord, match=r'^"GAME" MUST BE "summit" OR "sunflower"( OR "[a-z_]+")*\.$'
    ):
        record(game="chess")


def test_every_card_has_a_translated_name_of_its_own(capitals):
    names = set(map(name_of, PACK))
    assert len(names) == 52
    assert all(map(str.isupper, names))


def test_messages_are_english_by_default():
    assert (name_of("AC"), name_of("TH")) == ("ace of clubs", "10 of hearts")
    with pytest.raises(RuleError, match=r"^Summit Solitaire has undo only in practice\.$"):
        RANKED.play("d").play("u")
