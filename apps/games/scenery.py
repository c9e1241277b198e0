"""Scenery as plain shapes, for the pictures of links. A scene is 1200 by 630, from the top left."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, pi, sin, tau
from typing import NamedTuple

Point = tuple[float, float]


class Shape(NamedTuple):
    outline: list[Point]
    # One colour, or several that fade evenly from its top to its foot. `#rrggbbaa` lets light in.
    colours: str


def polygon(points: str, colours: str) -> Shape:
    """`points` is written "x,y x,y …"."""
    pairs = (point.split(",") for point in points.split())
    return Shape([(float(x), float(y)) for x, y in pairs], colours)


def sky(colours: str) -> Shape:
    return polygon("0,0 1200,0 1200,630 0,630", colours)


def disc(x: float, y: float, radius: float, colours: str) -> Shape:
    angles = (tau * step / 120 for step in range(120))
    return Shape([(x + radius * cos(a), y + radius * sin(a)) for a in angles], colours)


def sun(x: float, y: float, radius: float, colour: str) -> list[Shape]:
    rings = ((2.7, "12"), (2.05, "1e"), (1.5, "30"), (1, "ff"))
    return [disc(x, y, radius * size, colour + opacity) for size, opacity in rings]


def hills(heights: list[float], colours: str) -> Shape:
    """Ground that rolls smoothly through these values of y, from edge to edge."""
    span = 1200 / (len(heights) - 1)
    line = [
        (span * (index + step / 40), left + (right - left) * (1 - cos(pi * step / 40)) / 2)
        for index, (left, right) in enumerate(pairwise(heights))
        for step in range(41)
    ]
    return Shape([*line, (1200, 630), (0, 630)], colours)


def placed(
    shapes: Iterable[Shape], x: float, y: float, scale: float = 1, turn: float = 0
) -> list[Shape]:
    """Shapes that were drawn around 0,0, moved to x,y. `turn` is in whole turns, clockwise."""
    along, across = scale * cos(tau * turn), scale * sin(tau * turn)
    return [
        Shape([(x + a * along - b * across, y + a * across + b * along) for a, b in outline], paint)
        for outline, paint in shapes
    ]
