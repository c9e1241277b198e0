"""The geometry of charts, in percent of their size: they stretch, and their text does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from apps.games.game import Game
from apps.standings.arithmetic import ratio, win_percent

# From the top. The rest is room for labels.
CEILING, FLOOR = 16, 84
AXIS_LABELS = 5
TREND_MONTHS = 8
# A chart of games has room for a week of them, so that the first few do not fill it.
FEWEST_SLOTS = 7
# Nor does one game make a bar of the full height.
LEAST_PEAK = 3


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    count: int
    mine: bool
    labelled: bool
    left: float
    middle: float
    width: float
    top: float
    height: float


def histogram(game: Game, counts: Mapping[int, int], my_score: int | None = None) -> list[Bar]:
    """`counts` is keyed by the lowest score of each band."""
    if not counts:
        return []
    step = game.band_width
    lows = range(0, max(game.chart_top, *counts) + 1, step)
    slot = 100 / len(lows)
    bars = []
    for place, low in enumerate(lows):
        count = counts.get(low, 0)
        height = (FLOOR - CEILING) * count / max(LEAST_PEAK, *counts.values())
        bars.append(
            Bar(
                low=low,
                high=min(low + step - 1, game.max_score or low + step),
                count=count,
                mine=my_score is not None and game.band(my_score) == low,
                labelled=(len(lows) - 1 - place) % -(-len(lows) // AXIS_LABELS) == 0,
                left=(place + 0.08) * slot,
                middle=(place + 0.5) * slot,
                width=0.84 * slot,
                top=FLOOR - height,
                height=height,
            )
        )
    return bars


@dataclass(frozen=True)
class MonthFigures:
    month: date
    played: int
    win_percent: Decimal | None
    average: Decimal


@dataclass(frozen=True)
class Point:
    figures: MonthFigures
    x: float
    y: float


@dataclass(frozen=True)
class Trend:
    """Every month for the table, and the latest for the drawing."""

    months: list[MonthFigures]
    points: list[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(zip(self.points, self.points[1:], strict=False))


def trend(totals: Mapping[str, Sequence[int]]) -> Trend:
    """From a player total's `months`."""
    months = [
        MonthFigures(
            date.fromisoformat(f"{month}-01"),
            played,
            win_percent(won, played),
            ratio(score, played) or Decimal(0),
        )
        for month, (played, won, score) in sorted(totals.items())
    ]
    drawn = months[-TREND_MONTHS:]
    peak = max((figures.average for figures in drawn), default=0) or 1
    points = [
        Point(
            figures,
            x=100 * (place + 0.5) / len(drawn),
            y=FLOOR - (FLOOR - CEILING) * float(figures.average / peak),
        )
        for place, figures in enumerate(drawn)
    ]
    return Trend(months, points)
