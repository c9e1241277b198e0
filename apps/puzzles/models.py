from datetime import datetime, timedelta

from django.conf import settings
from django.db import models

from apps.core import clock
from apps.play.models import Attempt

MISSED_RETURN_AFTER = timedelta(days=1)


class Progress(models.Model):
    """The last answer to the puzzle at move `at` of an attempt. A puzzle itself is not stored."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, db_index=False)
    at = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    # Empty if the player asked to be shown.
    move = models.CharField(max_length=32, blank=True)
    solved = models.BooleanField()
    tries = models.PositiveIntegerField()
    answered_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["user", "solved", "answered_at"], name="puzzles_of_user")]
        constraints = [models.UniqueConstraint(fields=["attempt", "at"], name="one_progress")]

    def __str__(self) -> str:
        return f"Puzzle at move {self.at + 1} of {self.attempt}"

    @property
    def returns_at(self) -> datetime | None:
        return None if self.solved else self.answered_at + MISSED_RETURN_AFTER

    @property
    def is_due(self) -> bool:
        return self.returns_at is not None and self.returns_at <= clock.now()
