"""Derived rows. `daily-summit rebuild` can make each again from the attempts.

Two columns and one table keep the names that release 1 gave them, so an upgrade rewrites nothing.
"""

from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.challenges.models import Challenge
from apps.deal_pool.models import Choice
from apps.games.registry import game_choices
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.standings.arithmetic import ratio

ALL_MODES = "all"


class Board(models.Model):
    """The version and total of a board, less what its pending tallies add. Only merges write."""

    challenge = models.OneToOneField(Challenge, models.CASCADE, primary_key=True)
    version = models.PositiveBigIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Board of {self.challenge}"


class Result(models.Model):
    """One line of a challenge's board."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    challenge = models.ForeignKey(Challenge, models.CASCADE, db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    sort_key = models.IntegerField(db_column="merit")
    score = models.PositiveSmallIntegerField()
    moves = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    finished_at = models.DateTimeField()

    class Meta:
        ordering = ["-sort_key", "finished_at", "attempt_id"]
        indexes = [
            models.Index(
                fields=["challenge", "-sort_key", "finished_at", "attempt"], name="board_order"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["user", "challenge"], name="one_result_per_challenge")
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.score}"


class Tally(models.Model):
    """How many results of a board are equal. A rank sums these, however many people played.

    One sort key can have several rows, and their sum is the count: see `tallies`.
    """

    challenge = models.ForeignKey(Challenge, models.CASCADE, db_index=False)
    sort_key = models.IntegerField(db_column="merit")
    score = models.PositiveSmallIntegerField()
    count = models.IntegerField()
    pending = models.BooleanField(default=True, db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["challenge", "sort_key", "count"], name="tallies_of_board"),
            models.Index(
                fields=["challenge", "pending", "count"],
                condition=models.Q(pending=True),
                name="pending_tallies",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.count} at {self.score}"


class SiteTally(models.Model):
    """The same for a figure that spans challenges, such as best scores: see `tables.tallied`."""

    figure = models.CharField(max_length=48)
    sort_key = models.IntegerField()
    count = models.BigIntegerField()
    pending = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["figure", "sort_key", "count"], name="tallies_of_figure"),
            models.Index(
                fields=["figure", "pending"],
                condition=models.Q(pending=True),
                name="pending_site_tallies",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.count} at {self.sort_key} in {self.figure}"


def scope_choices() -> list[tuple[str, Any]]:
    """Statistics are kept for each mode that has them, for all of those, and for each choice."""
    modes = [(mode.value, mode.label) for mode in Mode if mode.rules.in_statistics]
    return [(ALL_MODES, _("All")), *modes, *Choice.choices]


def scopes_of(mode: str, chosen_as: str | None) -> tuple[str, ...]:
    """Where a game counts, the widest first. A chosen deal would flatter any other figure."""
    return (chosen_as,) if chosen_as else (ALL_MODES, mode)


class PlayerTotal(models.Model):
    """A player's running totals at one game, so that a profile never reads all of their games."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    game = models.CharField(max_length=16, choices=game_choices)
    scope = models.CharField(max_length=8, choices=scope_choices)

    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    win_percent = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    total_score = models.PositiveBigIntegerField(default=0)
    best_score = models.PositiveSmallIntegerField(null=True)
    best_attempt_id = models.UUIDField(null=True)
    current_run = models.PositiveIntegerField(default=0)
    longest_run = models.PositiveIntegerField(default=0)
    # Games by the lowest score of their band.
    histogram = models.JSONField(default=dict)
    # [played, won, total score] by the UTC month in which the games began, as "2026-12".
    months = models.JSONField(default=dict)
    last_began_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "standings_record"
        indexes = [
            models.Index(fields=["game", "scope", "-best_score", "user"], name="best_scores"),
            models.Index(
                fields=["game", "scope", "-win_percent", "user", "played"], name="best_win_rates"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "scope"], name="one_record_per_scope")
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.game} ({self.scope})"

    @property
    def average_score(self) -> Decimal | None:
        return ratio(self.total_score, self.played)


class MonthTotal(models.Model):
    """The sum of a player's scores over one month's dailies."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    game = models.CharField(max_length=16, choices=game_choices)
    month = models.DateField(help_text="Its first day.")
    played = models.PositiveSmallIntegerField()
    total_score = models.PositiveIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["game", "month", "-total_score", "user"], name="best_months")
        ]
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "month"], name="one_total_per_month")
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.game} in {self.month:%B %Y}"


# Release 1's name for it.
Record = PlayerTotal
