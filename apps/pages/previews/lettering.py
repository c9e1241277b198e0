"""Writing in Pillow's own font. It has little but ASCII, so accents are put on by hand."""

import unicodedata
from typing import cast

from PIL import Image, ImageDraw, ImageFont

IN_THE_FONT = {*map(chr, range(32, 127)), *"«»°·‘’“”…"}
# What is written for a character that the font lacks.
STAND_INS = str.maketrans(
    {"ß": "ss", "œ": "oe", "Œ": "OE", "–": "-", "—": "-", "\N{HYPHEN}": "-", "„": "“"}
)
UPSIDE_DOWN = {"¿": "?", "¡": "!"}
CEDILLA = "\u0327"
# Each accent's strokes, in ems from the middle of its letter's top. A cedilla hangs from the foot.
ACCENTS = {
    "\u0300": [[(0.04, -0.1), (-0.07, -0.2)]],
    "\u0301": [[(-0.04, -0.1), (0.07, -0.2)]],
    "\u0302": [[(-0.1, -0.1), (0, -0.2), (0.1, -0.1)]],
    "\u0303": [[(-0.13, -0.12), (-0.06, -0.18), (0.06, -0.12), (0.13, -0.18)]],
    "\u0308": [[(-0.1, -0.13), (-0.1, -0.15)], [(0.1, -0.13), (0.1, -0.15)]],
    CEDILLA: [[(0.01, 0.02), (0, 0.08), (0.06, 0.14), (-0.04, 0.19)]],
}
WRITABLE = IN_THE_FONT | UPSIDE_DOWN.keys() | ACCENTS.keys()


def spelt(text: str) -> str:
    """Each accent follows its letter. It is empty if the text cannot be written whole."""
    letters = unicodedata.normalize("NFKD", text).translate(STAND_INS)
    return letters if set(letters) <= WRITABLE else ""


def line(text: str, size: int, widest: int, *, weight: float = 0) -> Image.Image:
    """A mask of the text, shrunk to fit, with its baseline three quarters of the way down."""
    letters = spelt(text)
    font = cast(ImageFont.FreeTypeFont, ImageFont.load_default(size))
    bare = "".join(UPSIDE_DOWN.get(each, each) for each in letters if each not in ACCENTS)
    margin, baseline, stroke = size // 10, size * 6 // 5, round(size * weight)
    mask = Image.new("L", (int(font.getlength(bare)) + 2 * margin, size * 8 // 5))
    pen = ImageDraw.Draw(mask)
    pen.text((margin, baseline), bare, 255, font, "ls", stroke_width=stroke)

    count = 0
    for each in letters:
        count += each not in ACCENTS
        if each in IN_THE_FONT or not count:
            continue
        letter = bare[count - 1]
        right = margin + font.getlength(bare[:count])
        left = right - font.getlength(letter)
        top = baseline + font.getbbox(letter.replace("i", "x"), anchor="ls")[1] - stroke
        if each in UPSIDE_DOWN:
            box = (int(left), int(top) - 1, int(right), baseline + stroke + size // 50 + 1)
            turned = mask.crop(box).rotate(180)
            mask.paste(0, box)
            mask.paste(turned, (box[0], box[1] + size // 6))
            continue
        if letter == "i":
            pen.rectangle((left, 0, right, top - size / 50), 0)
        x, y = (left + right) / 2, baseline if each == CEDILLA else top
        for points in ACCENTS[each]:
            path = [(x + a * size, y + b * size) for a, b in points]
            _stroke(pen, path, size * 0.035 + stroke * 0.7)

    scale = min(1, widest / mask.width)
    return mask.resize((round(mask.width * scale), round(mask.height * scale)))


def _stroke(pen: ImageDraw.ImageDraw, path: list[tuple[float, float]], radius: float) -> None:
    pen.line(path, 255, round(2 * radius))
    for point in path:
        pen.circle(point, radius, 255)
