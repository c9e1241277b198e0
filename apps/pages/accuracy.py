"""A player's accuracy over their latest games, drawn in percent like the charts of `plots`."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from django.db.models import Q

from apps.challenges.models import where_sealed
from apps.games.registry import offered_games
from apps.pages.plots import AXIS_LABELS, CEILING, FEWEST_SLOTS, FLOOR
from apps.play.models import AttemptQuerySet
from apps.reviews.coached_games import CoachedGame, Latest, latest_by_game

# Room for the numbers of the upright axis.
LEFT = 9
# The line is the mean of this many games.
SMOOTHED_OVER = 5
# The trend compares two runs of games, each this long.
FEWEST_COMPARED, MOST_COMPARED = 3, 10


@dataclass(frozen=True)
class Dot:
    game: CoachedGame
    accuracy: int  # Rounded down, as in a review, so that 100 means no mistake.
    number: int
    labelled: bool
    x: float
    y: float
    line_y: float


@dataclass(frozen=True)
class Accuracy:
    dots: list[Dot]  # Oldest first.
    # Each number of the upright axis, with its height.
    scale: list[tuple[int, float]]
    uncoached: int

    @property
    def segments(self) -> list[tuple[Dot, Dot]]:
        return list(pairwise(self.dots))

    @property
    def is_sparse(self) -> bool:
        """There is room for every dot's number."""
        return len(self.dots) <= FEWEST_SLOTS

    @property
    def compared(self) -> int:
        """0 while there are too few games for a trend."""
        half = len(self.dots) // 2
        return min(half, MOST_COMPARED) if half >= FEWEST_COMPARED else 0

    @property
    def recent(self) -> int:
        return _mean(self.dots[-self.compared :])

    @property
    def earlier(self) -> int:
        return _mean(self.dots[-2 * self.compared : -self.compared])


def accuracy_by_game(attempts: AttemptQuerySet, *, own: bool) -> dict[str, Accuracy]:
    """Beside a score, accuracy tells how kind the hidden cards are. So others wait for sealing."""
    if not own:
        attempts = attempts.filter(Q(challenge=None) | where_sealed("challenge__"))
    latest = latest_by_game(attempts, "accuracy")
    rated = [game.id for game in offered_games() if game.coach and game.coach.has_accuracy]
    charts = {game: _chart(latest[game]) for game in rated if game in latest}
    return {game: chart for game, chart in charts.items() if own or chart.dots}


def _chart(latest: Latest) -> Accuracy:
    games = [game for game in reversed(latest.coached) if game.said is not None]
    values = [game.said for game in games]
    lowest = int(min([80, *values]) // 20 * 20)
    label_every = next(n for n in (1, 2, 5, 10) if len(games) <= n * (AXIS_LABELS + 1))

    def height(value: float) -> float:
        return FLOOR - (FLOOR - CEILING) * (value - lowest) / (100 - lowest)

    dots = [
        Dot(
            game,
            int(game.said),
            number,
            labelled=number == 1 or number % label_every == 0,
            x=LEFT + (100 - LEFT) * (number - 0.5) / max(len(games), FEWEST_SLOTS),
            y=height(game.said),
            line_y=height(fmean(values[:number][-SMOOTHED_OVER:])),
        )
        for number, game in enumerate(games, 1)
    ]
    marks = range(lowest, 101, 10 if lowest >= 60 else 20)
    return Accuracy(dots, [(mark, height(mark)) for mark in marks], latest.uncoached)


def _mean(dots: list[Dot]) -> int:
    return int(fmean(dot.game.said for dot in dots))
