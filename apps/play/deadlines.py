"""The kinds of time limit that a mode can have."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db.models import Q

from apps.challenges.models import where_stopped
from apps.core import clock

if TYPE_CHECKING:
    from apps.play.models import Attempt


class Deadline(ABC):
    @abstractmethod
    def of(self, attempt: "Attempt") -> datetime:
        """When the attempt ends, or ended, by itself."""

    @abstractmethod
    def where_passed(self) -> Q:
        """Selects the attempts for which that time has come."""


@dataclass(frozen=True)
class AtSealing(Deadline):
    """When its challenge is sealed or voided."""

    def of(self, attempt: "Attempt") -> datetime:
        assert attempt.challenge
        return attempt.challenge.voided_at or attempt.challenge.seals_at

    def where_passed(self) -> Q:
        return where_stopped(via="challenge__")


@dataclass(frozen=True)
class AfterIdling(Deadline):
    timeout: timedelta

    def of(self, attempt: "Attempt") -> datetime:
        return attempt.moved_at + self.timeout

    def where_passed(self) -> Q:
        return Q(moved_at__lte=clock.now() - self.timeout)


@dataclass(frozen=True)
class AtRoundEnd(Deadline):
    """When its round of a race ends."""

    def of(self, attempt: "Attempt") -> datetime:
        assert attempt.round_ends_at
        return attempt.round_ends_at

    def where_passed(self) -> Q:
        """A bot's attempt is left to its race, which must first make the moves that were due."""
        return Q(round_ends_at__lte=clock.now(), user__isnull=False)
