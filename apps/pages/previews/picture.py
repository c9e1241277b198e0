"""What a link's picture shows. Its address says all of that, under the site's signature.

So nobody can ask for a picture that no page has offered.
"""

from typing import NamedTuple

from django.core.signing import BadSignature, Signer
from django.urls import reverse

WIDTH, HEIGHT = 1200, 630


class Picture(NamedTuple):
    """Its words are the site's own, and never a user's."""

    game: str  # Whose scenery it has. Empty for the site's.
    above: str
    heading: str
    below: str

    @classmethod
    def from_token(cls, token: str) -> "Picture | None":
        try:
            return cls(*_signer().unsign_object(token))
        except BadSignature:
            return None

    @property
    def path(self) -> str:
        return reverse("pages:preview", args=[_signer().sign_object(self)])


def _signer() -> Signer:
    return Signer(salt="previews", sep=".")
