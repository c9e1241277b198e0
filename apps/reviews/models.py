from django.db import models

from apps.core import clock
from apps.play.models import Attempt
from apps.solver.coaching import METHOD_VERSION


class Question(models.TextChoices):
    REVIEW = "review"
    HINT = "hint"
    COACH = "coach"
    ADVICE = "advice"  # The coach's hint.


HINTS = (Question.HINT, Question.ADVICE)


class Analysis(models.Model):
    """A question put to the solver about an attempt as it stood at `seq`, and later its answer."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, db_index=False)
    question = models.CharField(max_length=8, choices=Question)
    seq = models.PositiveSmallIntegerField()
    asked_at = models.DateTimeField(default=clock.now)
    answer = models.JSONField(null=True)
    # How often a worker has begun on it. Only the coach's are counted.
    tries = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        # Old hints are purged from among the coaches, of which every game has one.
        indexes = [models.Index(fields=["question", "asked_at"], name="analyses_by_age")]
        constraints = [
            models.UniqueConstraint(
                fields=["attempt", "question", "seq"], name="one_analysis_per_question"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_question_display()} of {self.attempt}"

    @property
    def is_outdated(self) -> bool:
        """Another method of the coach gave it, or a worker from before there was a coach.

        Such a worker stores a review as the answer to any question that it does not know.
        """
        if self.answer is None or self.question not in (Question.COACH, Question.ADVICE):
            return False
        return bool(self.answer.get("version") != METHOD_VERSION)


class Reading(models.Model):
    """A player has opened the review of their own attempt."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return f"Reading of {self.attempt}"
