"""Makes a logo's pictures. Each has a plate behind it, so the theme around it does not matter."""

from io import BytesIO
from math import hypot

from PIL import Image, ImageDraw, ImageStat

from apps.club.logos import Logo
from apps.core.brand import HEADER_HEIGHT

Colour = tuple[int, ...]

WHITE, NAVY = (255, 255, 255), (23, 38, 58)
# The header's picture has this many pixels to one of CSS, and is at most this wide for its height.
DENSITY, WIDEST = 3, 3
# Android may cut off whatever lies outside a circle of this part of an icon's width.
SAFE_CIRCLE = 0.8
# Corners are drawn this many times as large and then reduced, which smooths them.
FINE = 4


def draw(image: Image.Image) -> Logo:
    is_cut_out = ImageStat.Stat(image.getchannel("A")).mean[0] < 252
    plate = _contrast_to(image) if is_cut_out else _edge_of(image)

    def on_plate(width: int, height: int, margin: float = 0.1 if is_cut_out else 0) -> Image.Image:
        return _centred(image, Image.new("RGB", (width, height), plate), margin)

    width = round(HEADER_HEIGHT * min(WIDEST, max(1, image.width / image.height)))
    within_circle = SAFE_CIRCLE * max(image.size) / hypot(*image.size)
    pictures = {
        "header": _rounded(on_plate(width * DENSITY, HEADER_HEIGHT * DENSITY)),
        "tab": _rounded(on_plate(64, 64)),
        "192": _rounded(on_plate(192, 192)),
        "512": _rounded(on_plate(512, 512)),
        "maskable": on_plate(512, 512, (1 - within_circle) / 2),
        "apple": on_plate(180, 180),
    }
    return Logo({kind: _png(picture) for kind, picture in pictures.items()}, width)


def _contrast_to(image: Image.Image) -> Colour:
    """White, as most logos are drawn for, unless the logo would be lost on it."""
    ink = ImageStat.Stat(image.convert("L"), image.getchannel("A").point(lambda alpha: alpha // 8))
    pale, dark = sum(ink.h[200:]), sum(ink.h[:80])
    return NAVY if pale > ink.count[0] / 4 and dark < ink.count[0] / 20 else WHITE


def _edge_of(image: Image.Image) -> Colour:
    """So that a picture with a background of its own seems to go on to the plate's edges."""
    edge = Image.new("L", image.size)
    ImageDraw.Draw(edge).rectangle((0, 0, image.width - 1, image.height - 1), outline=255)
    return tuple(ImageStat.Stat(image.convert("RGB"), edge).median)


def _centred(image: Image.Image, plate: Image.Image, margin: float) -> Image.Image:
    gaps = 2 * margin * plate.height
    scale = min((plate.width - gaps) / image.width, (plate.height - gaps) / image.height)
    width, height = (max(1, round(side * scale)) for side in image.size)
    fitted = image.resize((width, height), Image.Resampling.LANCZOS)
    plate.paste(fitted, ((plate.width - width) // 2, (plate.height - height) // 2), fitted)
    return plate


def _rounded(image: Image.Image) -> Image.Image:
    mask = Image.new("L", (image.width * FINE, image.height * FINE))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, mask.height * 0.2, 255)
    image.putalpha(mask.reduce(FINE))
    return image


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
