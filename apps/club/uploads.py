"""Reads the picture that an admin uploads. It loads Pillow, so import it only where it is used."""

import warnings
from contextlib import suppress
from io import BytesIO
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from apps.core.refusals import Malformed

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
LARGEST = 1024
# A JPEG can be read at a fraction of its size, so it may be as large as a phone's photo.
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 25, 80


def read(file: IO[bytes]) -> Image.Image:
    """Upright, in sRGB with alpha, and without its transparent margins or any metadata."""
    is_svg = file.read(1024).lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<svg", b"<?xml"))
    file.seek(0)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as opened:
            image = _decoded(opened)
    except UnidentifiedImageError:
        if is_svg:
            raise Malformed(_("An SVG cannot be used. Export it as a PNG.")) from None
        raise Malformed(_("That is not a PNG, JPEG, WebP or GIF picture.")) from None
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Malformed(_("That picture is damaged or cut short. Save it again.")) from None
    if not (visible := image.getchannel("A").point(lambda alpha: alpha // 8).getbbox()):
        raise Malformed(_("That picture is wholly transparent."))
    image = image.crop(visible)
    image.info.clear()
    return image


def _decoded(image: Image.Image) -> Image.Image:
    most = MOST_JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else MOST_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        raise _too_many_pixels()
    image.draft(None, (LARGEST, LARGEST))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # Converting would clip it, and not scale it.
        image = image.point(lambda level: level / 256)
    coloured = _in_srgb(image).convert("RGBA")
    coloured.thumbnail((LARGEST, LARGEST), Image.Resampling.LANCZOS)
    return coloured


def _in_srgb(image: Image.Image) -> Image.Image:
    """Print's CMYK and a phone's wide colours come out wrong if their profile is ignored."""
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        mode, srgb = image.mode.replace("CMYK", "RGB"), ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode)
            return converted or image
    return image


def _too_many_pixels() -> Malformed:
    return Malformed(_("That picture has too many pixels. Make it 5,000 by 5,000 or less."))
