from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, ngettext
from django_stubs_ext import StrOrPromise
from rest_framework.fields import Field

from apps.engine.playthrough import MAX_LOG, Step
from apps.engine.position import Move, Position, View
from apps.games.alps import alps
from apps.games.scenery import Shape
from apps.solver.coaching import Reason

# Each game has these in templates/games/<its id>/. All are given the `game`.
TEMPLATES = (
    "guide",  # The rules, for How to play. It may include `position`, which shows a new deal.
    "in_short",  # The rules in a few lines, beside the table.
    "intro",  # One short sentence, which a newcomer reads on the table before their first move.
    "position",  # A still picture of a `view`. It may outline the `legal` moves, if given.
)

Fields = dict[str, Field[Any, Any, Any, Any]]
# Keys, and what any one of them does.
Shortcut = tuple[tuple[StrOrPromise, ...], StrOrPromise]


@dataclass(frozen=True)
class Switch:
    """A setting of the device, which the game's controls in the browser ask for by its name."""

    name: str
    label: StrOrPromise
    note: StrOrPromise


@dataclass(frozen=True)
class PublishedFigures:
    name: StrOrPromise
    played: int
    won: int
    average_score: Decimal


@dataclass(frozen=True)
class Comparison:
    """Figures from elsewhere, which a profile shows beside the player's own."""

    heading: StrOrPromise
    note: StrOrPromise
    figures: tuple[PublishedFigures, ...]


@dataclass(frozen=True)
class Scouting:
    """How moderators read the coach's evidence of who knew the hidden cards."""

    dailies: int  # How many of a player's latest are added up.
    flagged_from: float
    # A move from this view, as a sentence.
    describe_move: Callable[[View, Move], str]


def _in_points(cost: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", cost) % {"count": intcomma(cost)}


@dataclass(frozen=True, kw_only=True)
class Coach:
    """The site's side of a solver that has a coach."""

    # One sentence, in the reader's language.
    explain: Callable[[Reason], str]
    # For the API's schema: what this game adds to `coach`.
    fields: Callable[[], Fields]
    # Its `accuracy` can be a number, so a profile charts it.
    has_accuracy: bool = False
    # A rounded cost, with its unit.
    describe_cost: Callable[[int], str] = _in_points
    scouting: Scouting | None = None

    def cost_text(self, cost: float) -> str:
        """A half is rounded up, as in the browser."""
        return self.describe_cost(int(cost + 0.5))


@dataclass(frozen=True, kw_only=True)
class Game:
    rules: type[Position]

    # Among equal scores, fewer moves come first.
    ranks_by_moves: bool
    has_win_rate_board: bool
    # Given par, the fair score and the best line: the score and moves from which staff should look.
    suspicious_result: Callable[[int | None, int | None, list[Move]], tuple[int, int] | None]

    # How many scores share a bar of a histogram.
    band_width: int
    # Every histogram reaches at least this score, so that they can be compared by eye.
    chart_top: int
    max_score: int | None
    # Fills the bar of a shared result. It is the same for every deal, so it tells nothing of par.
    strong_score: int

    emoji: str
    # An ornament, as the template tag `cards` reads it.
    sample_cards: str
    # For the pictures of links.
    scenery: Callable[[], list[Shape]] = alps
    tagline: StrOrPromise
    ranking_rule: StrOrPromise
    best_line_note: StrOrPromise
    # Beside those that every game has.
    shortcuts: tuple[Shortcut, ...]
    switches: tuple[Switch, ...] = ()
    # For sharing, given the score, the moves and whether it was a win.
    describe_result: Callable[[int, int, bool], str]
    # For sharing, given the steps that stand: a few totals, which tell nothing of a hidden card.
    tell_story: Callable[[list[Step]], list[str]] = lambda steps: []
    credit: StrOrPromise = ""
    comparison: Comparison | None = None
    coach: Coach | None = None
    # The front end has a guided first deal for it.
    has_lesson: bool = False

    # For the API's schema: what this game adds to a view, and to a review.
    view_fields: Callable[[], Fields] = dict
    review_fields: Callable[[], Fields] = dict

    @property
    def id(self) -> str:
        return self.rules.game

    @property
    def title(self) -> str:
        return gettext(self.rules.title)

    @property
    def templates(self) -> dict[str, str]:
        return {name: f"games/{self.id}/{name}.html" for name in TEMPLATES}

    def sort_key(self, score: int, moves: int) -> int:
        """A result as one number: higher is better, and equal keys share a rank."""
        return score * (MAX_LOG + 1) - moves if self.ranks_by_moves else score

    def band(self, score: int) -> int:
        """The lowest score of the histogram's bar that holds this one."""
        return score - score % self.band_width
