"""The ways in which pages write a date. Each language can give its own."""

from datetime import UTC, date, datetime, timedelta

from django import template
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.translation import pgettext_lazy

from apps.core import clock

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
# `frontend/lib/moments.ts` has each of these too.
IN_READERS_ZONE = {"short_day", "month", "time", "short_day_and_time"}


@register.filter(expects_localtime=True)
def date_as(when: date, name: str) -> str:
    """A day is the same for everyone. A moment is an element, which the script rewrites."""
    text = site_date_as(when, name)
    if not isinstance(when, datetime) or name not in IN_READERS_ZONE:
        return text
    instant = f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return format_html('<time datetime="{}" data-as="{}">{}</time>', instant, name, text)


@register.filter(expects_localtime=True)
def site_date_as(when: date, name: str) -> str:
    """Plain text in the site's zone, for where no script can reach, such as a link's preview."""
    return dateformat.format(when, str(FORMATS[name]))


@register.simple_tag
def next_midnight() -> datetime:
    """When the site's day turns."""
    return clock.midnight(clock.today() + timedelta(days=1))
