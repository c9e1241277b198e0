"""Draws a link's picture with Pillow."""

from functools import cache
from io import BytesIO
from math import ceil, floor

import regex
from django.contrib.staticfiles import finders
from PIL import Image, ImageChops, ImageDraw

from apps.club.models import LogoPicture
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
# The font has none, and a name reads well enough without them.
EMOJI = regex.compile(r"[\p{So}\p{Cf}\p{Emoji_Modifier}\ufe0f\u20e3]")


def draw(picture: Picture, site: brand.Brand) -> bytes:
    image = _backdrop(picture.game).copy()
    logo = _logo(site)
    image.paste(logo, (LEFT, 58), logo)
    name = " ".join(EMOJI.sub("", site.name).split())
    _write(image, name, (LEFT + logo.width + 16, 102), 36, WHITE, weight=0.015)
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
    return image


def _logo(site: brand.Brand) -> Image.Image:
    own = LogoPicture.objects.filter(kind="header").first() if site.logo else None
    with Image.open(BytesIO(own.png) if own else str(finders.find(brand.PICTURES["192"]))) as logo:
        size = logo.width * 64 // logo.height, 64
        return logo.convert("RGBA").resize(size, Image.Resampling.LANCZOS)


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
