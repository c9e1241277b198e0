import re
from dataclasses import dataclass, replace
from random import Random

import pytest
from grimp import build_graph

from apps.engine.decks import shuffled
from apps.engine.errors import Malformed
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.engine.position import Position
from apps.solver.appraisal import Appraisal, appraise, find_deal
from apps.solver.base import Solver
from apps.solver.games import SOLVERS
from apps.solver.hint import hint
from apps.solver.review import review
from apps.solver.solution import Solution
from apps.solver.solve import solve, warm_up

DECK = shuffled("pickup", "a")
SHARED = ("apps.engine", "apps.solver", "apps.operations.demo")


@dataclass(frozen=True)
class Pickup(Position):
    """Three cards to pick up. It shares no move with the real games, and has no columns."""

    game = "pickup"
    title = "Pickup"
    notation = re.compile("take")
    notation_help = 'Write "take".'
    allows_undo = False
    columns = ()
    hidden = 0

    stock: tuple
    score: int = 0

    @classmethod
    def deal(cls, deck):
        return cls(deck[:3])

    def play(self, move):
        return replace(self, stock=self.stock[1:], score=self.score + 1)

    def legal(self):
        return ["take"] if self.stock else []

    def view(self):
        return {"stock": self.stock}

    @property
    def won(self):
        return not self.stock


class PickupSolver(Solver):
    difficulty_thresholds = (0.25, 0.75)

    def solve(self, position):
        return Solution(True, 3, ["take"] * len(position.stock))

    def fair_score(self, deal):
        return 2

    def simple_win_rate(self, deal):
        return 0.5

    def review(self, deal, line, fair):
        return {"left": len(deal.stock) - len(line), "fair_score": fair}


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
    assert review("pickup", DECK, ["take"], fair=2) == {"left": 2, "fair_score": 2}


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
