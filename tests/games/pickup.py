"""A whole third game: its rules, its solver, and what the site knows of it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from apps.engine.games import GAMES as RULES
from apps.engine.position import Position
from apps.games.game import Game
from apps.games.registry import GAMES
from apps.solver.base import Solver
from apps.solver.games import SOLVERS
from apps.solver.solution import Solution


@dataclass(frozen=True)
class Pickup(Position):
    """Three cards to pick up. It shares no move with the real games, and has no columns."""

    game = "pickup"
    title = "Pickup"
    notation = re.compile("take|wait")
    notation_help = 'Write "take" or "wait".'
    allows_undo = False
    columns = ()
    hidden = 0

    stock: tuple
    score: int = 0

    @classmethod
    def deal(cls, deck):
        return cls(deck[:3])

    def play(self, move):
        return self if move == "wait" else replace(self, stock=self.stock[1:], score=self.score + 1)

    def legal(self):
        return ["take", "wait"] if self.stock else []

    def view(self):
        counts = {"stock": len(self.stock), "score": self.score}
        return {"game": self.game, "columns": [], "status": self.status, **counts}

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
        usual = {"score": line.count("take"), "winnable": True, "best_line": ["take"] * 3}
        return usual | {"fair_score": fair}


# Like Mount Sunflower it ranks by moves, and like Summit it has no board of win rates.
PICKUP = Game(
    rules=Pickup,
    ranks_by_moves=True,
    has_win_rate_board=False,
    suspicious_result=lambda par, fair_score, best_line: (par, len(best_line)),
    band_width=1,
    chart_top=3,
    max_score=3,
    strong_score=3,
    emoji="🧺",
    sample_cards="? ? ?",
    tagline="Three cards lie on the floor.",
    ranking_rule="The most cards, and then the least waiting.",
    best_line_note="It never waits.",
    shortcuts=((("T",), "Take a card"),),
    describe_result=lambda score, moves, won: f"{score} picked up",
)


def register(monkeypatch, settings):
    """What adding a game comes to: one entry in each registry, and a folder of templates."""
    monkeypatch.setitem(RULES, "pickup", Pickup)
    monkeypatch.setitem(SOLVERS, "pickup", PickupSolver())
    monkeypatch.setitem(GAMES, "pickup", PICKUP)
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [Path(__file__).parent / "templates"]}]
    settings.GAMES = [*settings.GAMES, "pickup"]
