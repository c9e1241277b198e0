from random import Random

import pytest
from grimp import build_graph

from apps.engine.decks import shuffled
from apps.engine.errors import Malformed
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.solver.appraisal import Appraisal, appraise, find_deal
from apps.solver.games import SOLVERS
from apps.solver.hint import hint
from apps.solver.review import review
from apps.solver.solution import Solution
from apps.solver.solve import solve, warm_up
from tests.games.pickup import Pickup, PickupSolver

DECK = shuffled("pickup", "a")
SHARED = ("apps.engine", "apps.solver", "apps.operations.demo")


@pytest.fixture
def third_game(monkeypatch):
    monkeypatch.setitem(GAMES, "pickup", Pickup)
    monkeypatch.setitem(SOLVERS, "pickup", PickupSolver())


def test_a_third_game_needs_no_change_to_shared_code(third_game):
    warm_up()
    deal, appraisal = Pickup.deal(DECK), Appraisal(True, 3, ["take"] * 3, 2, 0.5, "medium")
    assert solve(deal).line == appraisal.line
    assert appraise("pickup", DECK) == appraisal
    assert list(find_deal("pickup", "medium", ["a"])) == [("a", appraisal)]
    assert hint(deal) == {"move": "take", "winnable": True, "par": 3}
    assert hint(Pickup((), 3))["move"] is None
    assert review("pickup", DECK, ["take"], fair=2) == {
        "score": 1,
        "winnable": True,
        "best_line": ["take"] * 3,
        "fair_score": 2,
    }


def test_a_third_game_has_its_own_notation_and_still_has_undo(third_game):
    practice = Playthrough.start("pickup", DECK, practice=True)
    assert practice.play_all(["take", "take", "u"]).line() == ["take"]
    with pytest.raises(Malformed, match="'d' is not a move in Pickup"):
        practice.play("d")


def test_a_game_is_lost_without_a_legal_move_even_if_it_has_a_stock(monkeypatch):
    monkeypatch.setattr(Pickup, "legal", lambda _: [])
    assert Pickup.deal(DECK).status == "lost"


def test_a_third_games_claim_of_a_win_is_checked(third_game, monkeypatch):
    monkeypatch.setattr(PickupSolver, "solve", lambda *_: Solution(True, 3, ["take"]))
    with pytest.raises(AssertionError, match="does not win"):
        appraise("pickup", DECK)


def test_by_default_a_bot_plays_the_best_line_or_its_first_part():
    deal, best, rng = Pickup.deal(DECK), ["take"] * 3, Random(0)
    lengths = {len(PickupSolver().bot_line(deal, best, 0.7, rng)) for _ in range(200)}
    assert lengths == {0, 1, 2, 3}


def test_a_game_without_a_solver_stops_the_warm_up(monkeypatch):
    monkeypatch.setitem(GAMES, "pickup", Pickup)
    with pytest.raises(NotImplementedError, match=r"No solver for: pickup\. .* SOLVERS"):
        warm_up()


def test_only_the_registry_and_the_games_themselves_import_a_game():
    graph = build_graph("apps", cache_dir=None)
    for game in GAMES:
        own = graph.find_descendants(f"apps.solver.{game}") | {f"apps.solver.{game}"}
        importers = set().union(
            *map(graph.find_modules_that_directly_import, [*own, f"apps.engine.{game}"])
        )
        outside = {name for name in importers - own if name.startswith(SHARED)}
        assert outside == {"apps.engine.games", "apps.solver.games"}
