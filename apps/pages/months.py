"""The month that a calendar or a monthly board shows."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django import forms
from django.db.models import Min
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.challenges.models import Challenge
from apps.core import clock
from apps.pages.query_params import query_param


@dataclass(frozen=True)
class Month:
    first: date
    # The site's own first month, before which there is nothing to turn back to.
    earliest: date

    @property
    def end(self) -> date:
        """The day after its last."""
        return (self.first + timedelta(days=31)).replace(day=1)

    @property
    def previous(self) -> date | None:
        return self.first - timedelta(days=1) if self.first > self.earliest else None

    @property
    def next(self) -> date | None:
        return self.end if self.end <= clock.today() else None

    def from_day(self, day: date) -> "Month":
        """The same, for someone who has nothing to turn back to before that day."""
        earliest = max(self.earliest, day.replace(day=1))
        return Month(max(self.first, earliest), earliest)

    def weeks(self) -> list[list[date | None]]:
        """From Monday, with None for the days of other months."""
        weeks = Calendar().monthdayscalendar(self.first.year, self.first.month)
        return [[self.first.replace(day=day) if day else None for day in week] for week in weeks]


def month_param(request: HttpRequest, usual: date | None = None) -> Month:
    """The nearest month to the one asked for in which the site has been open."""
    field = forms.DateField(input_formats=["%Y-%m"])
    fault = _("In this address, “%(name)s” must be written like 2027-01.")
    day = query_param(request, "month", field, fault) or usual or clock.today()
    opened = Challenge.objects.visible().aggregate(at=Min("opens_at"))["at"] or clock.now()
    earliest = clock.day_of(opened).replace(day=1)
    return Month(max(earliest, min(day, clock.today()).replace(day=1)), earliest)
