from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.dates import WEEKDAYS
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext, ngettext, pgettext

from apps.core import clock
from apps.games.registry import GAMES
from apps.pages.seasons import CalendarDay, Chances
from apps.seasons.models import Season
from apps.seasons.tables import Line
from apps.standings.placing_points import points_text

register = template.Library()


@register.filter
def points(number: float) -> str:
    return _points(get_language(), number)


@lru_cache(maxsize=10_000)
def _points(language: str, number: float) -> str:
    return points_text(number)


@register.simple_tag
def day_cells(line: Line, season: Season, indexes: Iterable[int], chances: Chances) -> str:
    """A row's cells. A template's loop would take most of a large table's time."""
    counted = line.counted_days(season.best_days) if season.best_days else None
    language, days = get_language(), season.days
    return mark_safe(
        "".join(
            _cell(language, line.days[index], counted is None or index in counted)
            if line.days[index] or chances.had(line.user_id, days[index])
            else "<td></td>"
            for index in indexes
        )
    )


@lru_cache(maxsize=10_000)
def _cell(language: str, number: float, counts: bool) -> str:
    if not number:
        return '<td class="missed"></td>'
    if counts:
        return format_html("<td>{}</td>", points(number))
    return format_html(
        '<td><s>{}</s><span class="visually-hidden"> {}</span></td>',
        points(number),
        gettext("(does not count)"),
    )


@register.simple_tag
def calendar_cell(each: CalendarDay | None) -> str:
    return (
        _calendar_cell(get_language(), each.day.day, each.kind) if each else mark_safe("<td></td>")
    )


@lru_cache(maxsize=10_000)
def _calendar_cell(language: str, number: int, kind: str) -> str:
    words = {
        "counts": pgettext("a day of a season", "Counts"),
        "ahead": pgettext("a day of a season", "To come"),
        "lost": pgettext("a day of a season", "No deal counts"),
        "": pgettext("a day of a season", "Not in the season"),
    }
    return format_html(
        '<td><span class="season-day {}">{}<span class="visually-hidden"> {}</span></span></td>',
        kind,
        number,
        words[kind],
    )


@register.filter
def progress(season: Season) -> str:
    today, days = clock.today(), season.days
    if season.ended_at:
        return gettext("Final table")
    if today < days[0]:
        wait = (days[0] - today).days
        return ngettext("Starts in %(days)d day", "Starts in %(days)d days", wait) % {"days": wait}
    if today > days[-1]:
        return gettext("Waiting for the last games to finish")
    figures = {"day": bisect_right(days, today), "days": len(days)}
    if today in days:
        return gettext("Day %(day)d of %(days)d") % figures
    return gettext("Today is a day off, after day %(day)d of %(days)d") % figures


@register.filter
def game_titles(season: Season) -> str:
    return _listed(GAMES[game].title for game in season.games)


@register.filter
def weekdays_of(season: Season) -> str:
    if season.is_every_day:
        return gettext("Every day")
    return _listed(str(WEEKDAYS[weekday]) for weekday in season.weekdays)


def _listed(items: Iterable[str]) -> str:
    # Translators: what stands between the items of a list.
    return gettext(", ").join(items)
