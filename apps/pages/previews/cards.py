"""The cards in a picture. They lie face down, so no picture can tell anything of a deal."""

from math import cos, sin, tau

from apps.games.scenery import Shape, disc, placed, polygon


def fan() -> list[Shape]:
    spots = ((878, 548, -0.045), (972, 524, -0.005), (1066, 542, 0.035))
    return [shape for x, y, turn in spots for shape in placed(_back(), x, y, 1.75, turn)]


def _back() -> list[Shape]:
    """The picture of `frontend/styles/deck/back.svg`, around its centre."""
    picture = [
        disc(50, 58, 41, "#ffe2a024"),
        disc(50, 58, 31, "#ffe2a038"),
        disc(50, 58, 21, "#ffe2a0"),
        polygon("5,91 18,76 36,94 82,74 95,88 95,125 5,125", "#a3495a"),
        polygon("50,56 95,117 95,128 5,128 5,117", "#2c4666"),
        polygon("50,56 95,117 95,128 60,128 48,100 55,84", "#1c304d"),
        polygon("50,56 66,78 58,75 55,84 48,76 42,82 41,75 34,78", "#fffefa"),
        polygon("50,56 66,78 58,75 55,84", "#c9d6e6"),
        polygon("5,114 22,107 52,122 78,111 95,116 95,131 91,135 9,135 5,131", "#13233a"),
    ]
    return [
        *(_rounded(50 + blur, 70 + blur, 9 + blur, "#08111d0c") for blur in range(1, 8)),
        _rounded(50, 70, 9, "#fffefa"),
        _rounded(45, 65, 5, "#a8323e #cb5744 #f08f56 #ffc56e #13233a"),
        *placed(picture, -50, -70),
    ]


def _rounded(right: float, foot: float, radius: float, colours: str) -> Shape:
    corners = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    outline = [
        (x * (right - radius) + radius * cos(angle), y * (foot - radius) + radius * sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in (tau * (quarter + step / 12) / 4 for step in range(13))
    ]
    return Shape(outline, colours)
