"""A player's latest scores as bars, drawn in percent like the charts of `plots`."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from apps.pages.plots import CEILING, FEWEST_SLOTS, FLOOR
from apps.play.models import Attempt, AttemptQuerySet
from apps.standings import site_boards
from apps.standings.arithmetic import ratio
from apps.standings.models import PlayerTotal

MOST_DRAWN = 20
# Beyond this many bars, their numbers would overlap on a phone.
MOST_LABELLED = 8
# A score of 0 still shows.
LEAST_HEIGHT = 1.5


@dataclass(frozen=True)
class Score:
    attempt: Attempt
    # A daily's own day, or else the moment when the game began.
    day: date
    labelled: bool
    left: float
    middle: float
    width: float
    top: float
    height: float


@dataclass(frozen=True)
class LatestScores:
    bars: list[Score]  # Oldest first.
    # The middles of the places that later games will take.
    room: list[float]
    # Of everyone's games, and its height.
    site_average: Decimal | None
    site_y: float

    @property
    def lowest(self) -> int:
        return min(bar.attempt.score for bar in self.bars)

    @property
    def highest(self) -> int:
        return max(bar.attempt.score for bar in self.bars)


def latest_scores(attempts: AttemptQuerySet, total: PlayerTotal, *, compare: bool) -> LatestScores:
    """Of those `attempts` that are in the `total`."""
    counted = attempts.counted().filter(game=total.game, adopted=False)
    games = list(counted.select_related("challenge").order_by("-began_at")[:MOST_DRAWN])[::-1]
    average = _site_average(total) if compare else None
    best = max(games, key=lambda game: game.score, default=None)
    peak = max(best.score if best else 0, float(average or 0), 1)
    slots = max(len(games), FEWEST_SLOTS)
    slot = 100 / slots

    def bar(place: int, game: Attempt) -> Score:
        height = max((FLOOR - CEILING) * game.score / peak, LEAST_HEIGHT)
        return Score(
            game,
            day=(game.challenge and game.challenge.day) or game.began_at,
            labelled=len(games) <= MOST_LABELLED or game == best,
            left=(place + 0.15) * slot,
            middle=(place + 0.5) * slot,
            width=0.7 * slot,
            top=FLOOR - height,
            height=height,
        )

    return LatestScores(
        [bar(place, game) for place, game in enumerate(games)],
        [(place + 0.5) * slot for place in range(len(games), slots)],
        average,
        FLOOR - (FLOOR - CEILING) * float(average or 0) / peak,
    )


def _site_average(total: PlayerTotal) -> Decimal | None:
    """None while the site has no games but these."""
    played, score = (site_boards.site_sum(total.game, each) for each in ("played", "total_score"))
    return ratio(score, played) if played > total.played else None
