"""What the site calls itself, its logo and its notice. `apps.club` keeps these up to date.

They are held in memory, so reading them takes no query, and works while the database is away.
Whatever keeps something made from them must have `current()` in its key.
"""

from hashlib import sha256
from typing import NamedTuple

from django.templatetags.static import static
from django.urls import reverse

SOFTWARE = "Daily Summit"
# The kinds of picture that are made of a logo, and the static file for a site that has none.
# `frontend/tools/icons.py` draws those.
PICTURES = {
    "header": "art/favicon.svg",
    "tab": "art/favicon.svg",
    "192": "art/icon-192.png",
    "512": "art/icon-512.png",
    "maskable": "art/icon-maskable.png",
    "apple": "art/icon-apple.png",
}
HEADER_HEIGHT = 30


class Brand(NamedTuple):
    name: str = SOFTWARE
    # The digest of the logo's pictures, if there is one.
    logo: str = ""
    logo_width: int = HEADER_HEIGHT
    notice: str = ""

    @property
    def query(self) -> str:
        """Ends the address of something that shows the name or the logo, and that others keep."""
        if self.name == SOFTWARE and not self.logo:
            return ""
        return f"?v={sha256(f'{self.logo} {self.name}'.encode()).hexdigest()[:8]}"

    def picture(self, kind: str) -> str:
        """Its address, which changes with the logo."""
        return reverse("logo", args=[self.logo, kind]) if self.logo else static(PICTURES[kind])


_current = Brand()


def current() -> Brand:
    return _current


def name() -> str:
    return _current.name


def name_in_mail() -> str:
    """For a header, in which a mail program would take "=?" to begin encoded text."""
    return _current.name.replace("=?", "= ?")


def adopt(brand: Brand) -> None:
    global _current
    _current = brand
