from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.engine.cards import PACK, RANKS, SUITS
from apps.engine.decks import shuffled
from apps.engine.errors import IllegalMove
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough

COLUMNS = "1234567"
BLOCKS = ["", *(f"x{count}" for count in range(2, 15))]
EVERY_MOVE = {
    "summit": [*COLUMNS, "d", "u"],
    "sunflower": [
        *(f"{a}-{b}{block}" for a in COLUMNS for b in COLUMNS for block in BLOCKS),
        *(f"{a}-f" for a in COLUMNS),
        *"du",
    ],
}

each_game = pytest.mark.parametrize("game", GAMES)
seeded = settings(derandomize=True, deadline=None, max_examples=20)
games = given(seed=st.integers(0, 10**9), practice=st.booleans())


def random_game(game, seed, practice):
    chance = Random(seed)
    playthrough = Playthrough.start(game, shuffled(game, str(seed)), practice=practice)
    yield playthrough
    while playthrough.seq < 80 and (legal := playthrough.legal()):
        playthrough = playthrough.play(chance.choice(legal))
        yield playthrough


def applies(playthrough, move):
    try:
        playthrough.play(move)
    except IllegalMove:
        return False
    return True


@each_game
@seeded
@games
def test_the_52_cards_are_conserved(game, seed, practice):
    for playthrough in random_game(game, seed, practice):
        position = playthrough.position
        if game == "summit":
            gone = [step.position.open for step in playthrough.steps()]
        else:
            heights = zip(SUITS, position.foundations, strict=True)
            gone = [rank + suit for suit, height in heights for rank in RANKS[:height]]
        in_columns = [card for column in position.columns for card in column]
        assert sorted([*in_columns, *position.stock, *gone]) == sorted(PACK)


@each_game
@seeded
@games
def test_legal_lists_exactly_the_moves_that_apply(game, seed, practice):
    for playthrough in random_game(game, seed, practice):
        applying = [move for move in EVERY_MOVE[game] if applies(playthrough, move)]
        assert playthrough.legal() == sorted(applying)


@each_game
@seeded
@games
def test_unseen_cards_change_neither_view_nor_legal_moves(game, seed, practice):
    for playthrough in random_game(game, seed, practice):
        position = playthrough.position
        down = getattr(position, "face_down", [0] * 7)
        piles = list(zip(position.columns, down, strict=True))
        unseen = [*position.stock, *(card for column, n in piles for card in column[:n])]
        Random(seed).shuffle(unseen)
        columns = tuple((*(unseen.pop() for _ in range(n)), *column[n:]) for column, n in piles)
        twin = replace(position, columns=columns, stock=tuple(unseen))
        assert (twin.view(), twin.legal()) == (position.view(), position.legal())
