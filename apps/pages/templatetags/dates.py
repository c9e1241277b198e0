"""The ways in which pages write a date. Each language can give its own."""

from datetime import date

from django import template
from django.utils import dateformat
from django.utils.translation import pgettext_lazy

register = template.Library()

FORMATS = {
    # Translators: each "date format" is in the letters of Django's `date` filter.
    "day": pgettext_lazy("date format", "j F Y"),
    "short_day": pgettext_lazy("date format", "j M Y"),
    "weekday": pgettext_lazy("date format", "l j F"),
    "weekday_and_year": pgettext_lazy("date format", "l j F Y"),
    "short_weekday": pgettext_lazy("date format", "D j M"),
    "short_day_of_year": pgettext_lazy("date format", "j M"),
    "short_day_of_week": pgettext_lazy("date format", "D"),
    "month": pgettext_lazy("date format", "F Y"),
    "short_month": pgettext_lazy("date format", "M Y"),
    "time": pgettext_lazy("date format", "H:i T"),
    "day_and_time": pgettext_lazy("date format", "j F Y, H:i T"),
    "short_day_and_time": pgettext_lazy("date format", "j M, H:i T"),
    "to_the_second": pgettext_lazy("date format", "j F Y, H:i:s T"),
}


@register.filter(expects_localtime=True)
def date_as(moment: date, name: str) -> str:
    return dateformat.format(moment, str(FORMATS[name]))
