"""Draws the home screen's icons from `icon.svg`, with the `chromium` on PATH."""

from io import BytesIO
from pathlib import Path
from shutil import which

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
ART = HERE.parents[1] / "apps/pages/static/art"
WHOLE, MIDDLE = "-12 -12 88 88", "0 0 64 64"
# Each icon's size, its part of the picture, and its corners. A phone cuts the square ones itself.
ICONS = {
    "192": (192, MIDDLE, "23%"),
    "512": (512, MIDDLE, "23%"),
    "apple": (180, MIDDLE, "0"),
    "maskable": (512, WHOLE, "0"),
}

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=which("chromium")).new_page()
    for name, (size, part, corners) in ICONS.items():
        frame = f'viewBox="{part}" style="width: {size}px; border-radius: {corners}"'
        page.set_content((HERE / "icon.svg").read_text().replace(f'viewBox="{WHOLE}"', frame))
        picture = Image.open(BytesIO(page.locator("svg").screenshot(omit_background=True)))
        picture.quantize(64).save(ART / f"icon-{name}.png", optimize=True)
