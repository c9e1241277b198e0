"""A logo as the site keeps it: pictures of its own making, and nothing of the uploaded file."""

from hashlib import sha256
from typing import NamedTuple

from apps.core import brand


class Logo(NamedTuple):
    # A PNG for each kind in `brand.PICTURES`.
    pictures: dict[str, bytes]
    # In the header, in CSS pixels.
    width: int

    @property
    def digest(self) -> str:
        return sha256(b"".join(self.pictures.values())).hexdigest()[:12] if self.pictures else ""


NO_LOGO = Logo({}, brand.HEADER_HEIGHT)
