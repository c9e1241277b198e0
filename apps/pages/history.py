"""A page of a player's attempts, found by time so that its cost does not grow with them."""

from dataclasses import dataclass
from datetime import datetime

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.pages.query_params import query_param
from apps.play.models import Attempt, AttemptQuerySet
from apps.races.listings import races_of_attempts
from apps.races.models import Round

PAGE_SIZE = 15

# Outside these, a change of time zone can overflow.
_BOUNDS = [
    MinValueValidator(datetime.fromisoformat("2000-01-01T00:00Z")),
    MaxValueValidator(datetime.fromisoformat("3000-01-01T00:00Z")),
]


@dataclass(frozen=True)
class History:
    """Newest first."""

    attempts: list[Attempt]
    has_newer: bool
    has_older: bool

    def with_rounds(self) -> list[tuple[Attempt, Round | None]]:
        """Each with the round of a race in which it was played, if any."""
        rounds = races_of_attempts([each.pk for each in self.attempts if each.round_ends_at])
        return [(attempt, rounds.get(attempt.pk)) for attempt in self.attempts]


def history_page(request: HttpRequest, attempts: AttemptQuerySet) -> History:
    field = forms.DateTimeField(validators=_BOUNDS)
    fault = _("In this address, “%(name)s” must be a date and time.")
    before, after = (query_param(request, name, field, fault) for name in ("before", "after"))
    attempts = attempts.select_related("challenge").defer("log")
    if after:
        found = list(attempts.filter(began_at__gt=after).order_by("began_at")[: PAGE_SIZE + 1])
        return History(found[:PAGE_SIZE][::-1], len(found) > PAGE_SIZE, has_older=True)
    if before:
        attempts = attempts.filter(began_at__lt=before)
    found = list(attempts.order_by("-began_at")[: PAGE_SIZE + 1])
    return History(found[:PAGE_SIZE], bool(before), len(found) > PAGE_SIZE)
