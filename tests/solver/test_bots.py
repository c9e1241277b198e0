from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.solver.base import Solver
from apps.solver.bots import STRENGTHS, race_line
from apps.solver.games import SOLVERS
from tests.games.pickup import Pickup, PickupSolver


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture(params=["its own bots", "the default bots"])
def _either_kind(request, game, monkeypatch):
    if "default" in request.param:
        monkeypatch.setattr(type(SOLVERS[game]), "race_line", Solver.race_line)


def played(game, deck, strength):
    return Playthrough.start(game, deck, practice=False).play_all(race_line(game, deck, strength))


def twin_of(deck, steps):
    """The same deck, but for the order of the cards that none of these steps showed."""
    shown = str([step.position.view() for step in steps])
    hidden = [card for card in deck if f"'{card}'" not in shown]
    assert len(hidden) == steps[-1].position.hidden
    others = iter(Random(len(steps)).sample(hidden, len(hidden)))
    return tuple(next(others) if card in hidden else card for card in deck)


def peeks(game, strength, seed):
    """Whether a move ever depended on a card that was hidden when it was made."""
    deck = shuffled(game, seed)
    original = played(game, deck, strength)
    steps, line = original.steps(), original.line()
    reveals = [0, *(step.number for step in steps if step.revealed)]
    assert len(reveals) > 4
    return any(
        race_line(game, twin_of(deck, steps[: seen + 1]), strength)[:until] != line[:until]
        for seen, until in list(pairwise(reveals))[::3]
    )


@pytest.mark.usefixtures("_either_kind")
@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_bot_plays_twin_decks_alike_until_it_has_seen_them_differ(game, strength):
    assert not any(peeks(game, strength, f"twin-{number}") for number in range(3))


def test_the_twin_decks_catch_a_bot_that_knows_the_cards(game, monkeypatch):
    monkeypatch.setattr(
        type(SOLVERS[game]), "race_line", lambda solver, deal, *_: solver.solve(deal).line
    )
    assert any(peeks(game, "hard", f"twin-{number}") for number in range(3))


@pytest.mark.usefixtures("_either_kind")
@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_line_is_legal_in_ranked_play_goes_round_in_no_circle_and_uses_the_stock(game, strength):
    for number in range(5):
        steps = played(game, shuffled(game, f"legal-{number}"), strength).steps()
        assert len({step.position for step in steps}) == len(steps)
        assert steps[-1].position.won or not steps[-1].position.stock


def test_each_bot_scores_clearly_more_than_the_one_before(game):
    decks = [shuffled(game, f"benchmark-{number}") for number in range(30)]
    easy, medium, hard = (
        mean(played(game, deck, strength).position.score for deck in decks)
        for strength in STRENGTHS
    )
    assert medium > easy * 1.3
    assert hard > medium * 1.15


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_third_game_has_bots_without_writing_any(monkeypatch, strength):
    monkeypatch.setitem(GAMES, "pickup", Pickup)
    monkeypatch.setitem(SOLVERS, "pickup", PickupSolver())
    assert race_line("pickup", shuffled("pickup", "a"), strength) == ["take"] * 3
