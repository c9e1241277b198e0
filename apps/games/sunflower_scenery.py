"""A prairie of sunflowers, under a low sun."""

from math import pi, sin

from apps.games.scenery import Shape, disc, hills, placed, polygon, sky, sun

FLOWERS = ((58, 530, 1.25), (136, 574, 0.9), (300, 590, 0.65), (560, 566, 0.9), (640, 522, 1.3))
STALK = "#2f6344"


def prairie() -> list[Shape]:
    return [
        sky("#103a3c #164b4a #1f5f55 #3a7a62 #c5cb88 #ffdd8f #ffdd8f"),
        *sun(950, 262, 92, "#ffeeb8"),
        hills([490, 462, 470, 392, 420], "#8fae7f"),
        hills([500, 526, 480, 470], "#5f9165"),
        hills([560, 530, 556, 520], "#376d50"),
        hills([586, 604, 590, 576], "#173f35"),
        *(shape for x, y, size in FLOWERS for shape in placed(_flower(), x, y, size)),
    ]


def _flower() -> list[Shape]:
    def ring(colour: str, turned: float) -> list[Shape]:
        petal = [_leaf(32, 5, colour)]
        return [placed(petal, 0, 0, turn=(step + turned) / 9)[0] for step in range(9)]

    return [
        polygon("-2,0 2,0 5,50 2,120 -2,120 1,50", STALK),
        *placed([_leaf(36, 8, STALK)], 3, 58, turn=-0.08),
        *placed([_leaf(34, 8, STALK)], 3, 72, turn=0.56),
        *ring("#dd9c1b", 0.5),
        *ring("#f7c23c", 0),
        disc(0, 0, 11, "#54331a"),
    ]


def _leaf(length: float, width: float, colour: str) -> Shape:
    side = [(length * step / 16, width * sin(pi * (step / 16) ** 1.4)) for step in range(17)]
    return Shape([*side, *((x, -y) for x, y in reversed(side))], colour)
