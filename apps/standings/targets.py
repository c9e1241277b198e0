"""A finished game on a deal of its own, as the result to beat in practice on the same cards."""

from base64 import b32decode, b32encode
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.core.refusals import NotFound
from apps.play.models import Attempt, AttemptQuerySet
from apps.play.modes import Reveal, modes_where

# A code is the start of the attempt's id, with 56 of its random bits. It needs no index of its own.
CODE_LENGTH = 12
_ID_LENGTH = 26


def code_of(attempt: Attempt) -> str:
    return b32encode(attempt.pk.bytes).decode()[:CODE_LENGTH].lower()


def path_of(attempt: Attempt) -> str:
    return reverse("pages:deal", args=[code_of(attempt)])


def with_code(code: str) -> Attempt:
    ids = [
        UUID(bytes=b32decode(code.upper().ljust(_ID_LENGTH, digit) + "======")) for digit in "A7"
    ]
    for target in _targets().filter(pk__range=ids)[:1]:
        return target
    raise NotFound(_("There is no game at this link. It may be cut short, or the game is gone."))


def is_target(attempt: Attempt) -> bool:
    """Says of one attempt what `_targets` selects."""
    return attempt.is_valid and attempt.mode in _modes() and attempt.challenge_id is None


def target_of(attempt: Attempt) -> Attempt | None:
    """A free deal is dealt only once, so its cards name the game that was played on them."""
    if attempt.challenge_id or attempt.mode_rules.reveal != Reveal.AT_START:
        return None
    return next(iter(_targets().filter(game=attempt.game, deck=attempt.deck)[:1]), None)


def _modes() -> list[str]:
    return modes_where(lambda rules: rules.public and rules.reveal == Reveal.AT_END)


def _targets() -> AttemptQuerySet:
    games = Attempt.objects.valid().filter(mode__in=_modes(), challenge=None)
    return games.filter(game__in=settings.GAMES, user__deleted_at=None).select_related("user")
