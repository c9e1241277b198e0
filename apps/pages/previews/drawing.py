"""Draws a link's picture with Pillow."""

from functools import cache
from io import BytesIO
from math import ceil, floor

from django.contrib.staticfiles import finders
from PIL import Image, ImageChops, ImageDraw

from apps.core import brand
from apps.games.alps import alps
from apps.games.registry import GAMES
from apps.games.scenery import Shape
from apps.pages.previews import lettering
from apps.pages.previews.cards import fan
from apps.pages.previews.picture import HEIGHT, WIDTH, Picture

# Pillow's shapes have hard edges, so they are drawn this many times as large, and then reduced.
FINE = 3
LEFT, RIGHT = 72, 790
WHITE, GOLD, SHADOW = "#fffefa", "#ffd166", "#08111d"


def draw(picture: Picture) -> bytes:
    image = _backdrop(picture.game).copy()
    _write(image, brand.NAME, (LEFT + 80, 102), 36, WHITE, weight=0.015)
    _write(image, picture.above, (LEFT, 208), 42, GOLD, weight=0.015)
    _write(image, picture.heading, (LEFT, 318), 112, WHITE, weight=0.022)
    _write(image, picture.below, (LEFT, 382), 38, WHITE, weight=0.008)
    file = BytesIO()
    image.save(file, "JPEG", quality=86, subsampling=0)
    return file.getvalue()


@cache
def _backdrop(game: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT))
    scenery = GAMES[game].scenery if game in GAMES else alps
    for shape in [*scenery(), *fan()]:
        _paint(image, shape)
    with Image.open(str(finders.find(brand.ICONS[192]))) as icon:
        logo = icon.convert("RGBA").resize((64, 64), Image.Resampling.LANCZOS)
    image.paste(logo, (LEFT, 58), logo)
    return image


def _paint(image: Image.Image, shape: Shape) -> None:
    xs, ys = zip(*shape.outline, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    size = ceil(max(xs)) - left, ceil(max(ys)) - top
    mask = Image.new("L", (size[0] * FINE, size[1] * FINE))
    outline = [((x - left) * FINE, (y - top) * FINE) for x, y in shape.outline]
    ImageDraw.Draw(mask).polygon(outline, 255)
    fade = _fade(shape.colours.split(), size)
    image.paste(fade, (left, top), ImageChops.multiply(fade.getchannel("A"), mask.reduce(FINE)))


def _fade(colours: list[str], size: tuple[int, int]) -> Image.Image:
    stops = Image.new("RGBA", (1, len(colours)))
    for y, colour in enumerate(colours):
        stops.paste(colour, (0, y, 1, y + 1))
    # From the middle of the first pixel to the middle of the last.
    box = (0, 0.5, 1, len(colours) - 0.499)
    return stops.resize(size, Image.Resampling.BILINEAR, box)


def _write(
    image: Image.Image, text: str, start: tuple[int, int], size: int, colour: str, *, weight: float
) -> None:
    """`start` is the left end of the baseline."""
    widest = (RIGHT - start[0]) * FINE
    mask = lettering.line(text, size * FINE, widest, weight=weight).reduce(FINE)
    x, y = start[0] - mask.height // 16, start[1] - mask.height * 3 // 4
    image.paste(SHADOW, (x, y + 2), mask.point(lambda opacity: opacity // 4))
    image.paste(colour, (x, y), mask)
