"""What is kept of all that a provider says about a person."""

from dataclasses import dataclass
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from apps.accounts import names
from apps.accounts.models import User

MAX_LENGTH = 254


@dataclass(frozen=True)
class Claims:
    subject: str
    username: str = ""
    name: str = ""
    email: str = ""
    email_verified: bool = False

    @classmethod
    def read(cls, subject: str, *sources: dict[str, Any]) -> Self:
        """The first source wins. An address is verified only by the source that gave it."""

        def first(*keys: str) -> str:
            texts = (_text(source.get(key)) for key in keys for source in sources)
            return next(filter(None, texts), "")

        email = first("email").lower()
        try:
            validate_email(email)
        except ValidationError:
            email = ""
        is_verified = bool(email) and any(
            _text(source.get("email")).lower() == email
            # Some providers send it as text.
            and str(source.get("email_verified")).lower() == "true"
            for source in sources
        )
        username, name = first("preferred_username", "nickname"), first("name", "given_name")
        return cls(subject, username, name, email, is_verified)

    def __str__(self) -> str:
        return self.email or self.username or self.name or self.subject

    def suggested_name(self) -> str:
        """A free one, or nothing. Names are public, so it is never a whole address."""
        wishes = (
            names.normalised(wish.partition("@")[0])
            for wish in (self.username, self.name, self.email)
        )
        return next(filter(None, map(User.objects.free_name_like, wishes)), "")


def _text(claim: object) -> str:
    text = " ".join(claim.split()) if isinstance(claim, str) else ""
    return "".join(filter(str.isprintable, text))[:MAX_LENGTH]
