import pytest

from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.solver.appraisal import appraise, find_deal
from apps.solver.difficulty import DIFFICULTIES, difficulty_of
from apps.solver.games import SOLVERS
from apps.solver.solution import Solution
from apps.solver.summit.plan import Plan
from apps.solver.sunflower import solver as sunflower_solver
from tests.solver.positions import after, dealt


def test_summit_appraisal():
    found = appraise("summit", shuffled("summit", "open-1"))
    assert (found.winnable, found.par) == (True, 2915)
    assert after(dealt("summit", "open-1"), found.line).score == found.par
    assert found.par / 2 < found.fair_score <= found.par


def test_sunflower_appraisal():
    found = appraise("sunflower", shuffled("sunflower", "open-1"))
    assert (found.winnable, found.par) == (True, None)
    assert after(dealt("sunflower", "open-1"), found.line).won


def test_a_win_that_the_engine_does_not_confirm_is_never_reported(monkeypatch):
    monkeypatch.setattr(Plan, "clearing_line", lambda *_: ["d"])
    monkeypatch.setattr(sunflower_solver, "solve_within", lambda *_: Solution(True, None, ["d"]))
    for game in GAMES:
        with pytest.raises(AssertionError, match="does not win"):
            appraise(game, shuffled(game, "open-1"))


def test_find_deal_passes_over_deals_that_cannot_be_won():
    tried = list(find_deal("summit", seeds=["open-5", "open-8", "open-1", "open-2"]))
    assert tried == [
        ("open-5", None),
        ("open-8", None),
        ("open-1", appraise("summit", shuffled("summit", "open-1"))),
    ]


def test_find_deal_ends_when_the_seeds_do():
    assert list(find_deal("summit", seeds=["open-5"])) == [("open-5", None)]
    assert list(find_deal("summit", seeds=[])) == []


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_find_deal_finds_a_fresh_deal_of_the_difficulty(difficulty):
    *rejected, (seed, found) = find_deal("sunflower", difficulty)
    assert not any(found for _, found in rejected)
    assert len(seed) == 32
    assert (found.winnable, found.difficulty) == (True, difficulty)
    assert found == appraise("sunflower", shuffled("sunflower", seed))


def test_find_deal_refuses_a_difficulty_that_it_could_never_find():
    with pytest.raises(ValueError, match="not 'brutal'"):
        next(find_deal("summit", "brutal"))


@pytest.mark.parametrize("game", GAMES)
def test_every_difficulty_is_common_and_easy_means_often_won(game):
    rates = [SOLVERS[game].simple_win_rate(dealt(game, f"open-{n}")) for n in range(45)]
    labels = [difficulty_of(game, rate) for rate in rates]
    assert all(labels.count(label) >= 8 for label in DIFFICULTIES)
    assert (difficulty_of(game, 0), difficulty_of(game, 1)) == ("hard", "easy")
