from datetime import date, timedelta
from functools import cached_property
from typing import Literal
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.refusals import NotFound
from apps.leagues.models import League

MAX_TITLE = 60
WEEK = list(range(7))

State = Literal["scheduled", "running", "finished"]


class SeasonQuerySet(models.QuerySet["Season"]):
    def unfinished(self) -> "SeasonQuerySet":
        return self.filter(ended_at=None)

    def finished(self) -> "SeasonQuerySet":
        """The latest first."""
        return self.exclude(ended_at=None).order_by("-ended_at", "first_day", "pk")

    def find(self, league: League, season_id: UUID) -> "Season":
        for season in self.filter(league=league, pk=season_id):
            return season
        raise NotFound(_("This league has no such season. It may have been called off."))


class Season(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    # May be empty. People are shown `display_title`.
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    first_day = models.DateField()
    last_day = models.DateField()
    games = models.JSONField()
    # Monday is 0.
    weekdays = models.JSONField()
    # Null if every day counts.
    best_days = models.PositiveSmallIntegerField(null=True)
    # When its last daily was sealed. Null until its table is stored.
    ended_at = models.DateTimeField(null=True)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = ["last_day", "first_day", "pk"]
        indexes = [
            models.Index(fields=["last_day"], condition=Q(ended_at=None), name="unfinished_seasons")
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(last_day__gte=F("first_day")), name="season_ends_after_starting"
            ),
            models.CheckConstraint(condition=~Q(best_days=0), name="some_day_counts"),
        ]

    def __str__(self) -> str:
        return self.display_title

    @property
    def display_title(self) -> str:
        """In the reader's language, unless the owner gave it one."""
        if self.title:
            return self.title
        first, after = self.first_day, self.last_day + timedelta(1)
        if (first.day, after) == (1, first_of_next_month(first)):
            return date_format(first, "YEAR_MONTH_FORMAT")
        return self.span

    @property
    def span(self) -> str:
        # Translators: a date format, in the letters of Django's `date` filter.
        whole, without_year = _("j F Y"), _("j F")
        last = date_format(self.last_day, whole)
        if self.first_day == self.last_day:
            return last
        is_in_one_year = self.first_day.year == self.last_day.year
        first = date_format(self.first_day, without_year if is_in_one_year else whole)
        # Translators: the first and last day of a season.
        return _("%(first)s to %(last)s") % {"first": first, "last": last}

    @cached_property
    def days(self) -> list[date]:
        """Those that fall on its weekdays."""
        length = (self.last_day - self.first_day).days + 1
        every_day = (self.first_day + timedelta(offset) for offset in range(length))
        return [day for day in every_day if day.weekday() in self.weekdays]

    @property
    def is_every_day(self) -> bool:
        return len(self.weekdays) == len(WEEK)

    @property
    def state(self) -> State:
        if self.ended_at:
            return "finished"
        return "scheduled" if clock.today() < self.first_day else "running"


def first_of_next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(31)).replace(day=1)


class DailyPoints(models.Model):
    """What a sealed daily gave, so that a table need not read a year of attempts.

    These are derived. A change deletes them, and the next reader counts that daily again.
    """

    season = models.ForeignKey(Season, models.CASCADE, db_index=False)
    challenge = models.ForeignKey(Challenge, models.CASCADE)
    # Two lists of the same length.
    user_ids = models.JSONField()
    points = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "challenge"], name="one_count_per_daily")
        ]

    def __str__(self) -> str:
        return f"Points from {self.challenge}"

    @property
    def by_user(self) -> dict[int, float]:
        return dict(zip(self.user_ids, self.points, strict=True))


class Standing(models.Model):
    """One line of a stored table. `days` is the truth, from which `points` and `rank` follow."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    # Null once the account has been deleted.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    rank = models.PositiveSmallIntegerField()
    points = models.FloatField()
    # The points of each of `Season.days`: 0 for a day that they did not play.
    days = models.JSONField()
    # A champion has seen the season's page since it ended.
    told = models.BooleanField(default=False)

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["season", "user"], name="one_standing_per_season")
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"

    @property
    def player(self) -> str | None:
        return self.user.username if self.user and not self.user.deleted_at else None

    @property
    def is_bot(self) -> bool:
        return bool(self.user and self.user.is_bot)
