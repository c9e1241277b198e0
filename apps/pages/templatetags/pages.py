import json
import shlex
from datetime import datetime
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.urls import reverse

from apps.core import clock
from apps.games.registry import GAMES
from apps.standings.boards import Entry

register = template.Library()


@register.simple_tag
def url(name: str, *args: object) -> str:
    """Takes the place of Django's, which works each address out afresh on every page."""
    return _address(name, tuple(map(str, args)))


@lru_cache(maxsize=10_000)
def _address(name: str, args: tuple[str, ...]) -> str:
    return reverse(name, args=args)


@register.simple_tag
def offered_games() -> list[str]:
    return list(settings.GAMES)


@register.filter
def game_title(game: str) -> str:
    return GAMES[game].title


@register.inclusion_tag("parts/cards.html")
def cards(text: str) -> dict[str, Any]:
    """Draws `7S 8H* ?`: a star is the gold outline, and a question mark a face-down card."""
    return {"cards": [(word.strip("*?"), word.endswith("*")) for word in text.split()]}


@register.inclusion_tag("parts/countdown.html")
def countdown(until: datetime) -> dict[str, Any]:
    seconds = max(0, int((until - clock.now()).total_seconds()))
    minutes = seconds // 60
    return {"seconds": seconds, "text": f"{minutes // 60:02}:{minutes % 60:02}:{seconds % 60:02}"}


@register.filter
def page_numbers(page: Page[Any]) -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1))


@register.filter
def section(path: str) -> str:
    """`/boards/` for `/boards/summit/best/`."""
    return path[: path.find("/", 1) + 1] or path


@register.filter
def listing(entries: list[Entry], name: str) -> str:
    """The name, if these entries have it. To all other readers they look the same."""
    return name if any(entry["player"] == name for entry in entries) else ""


@register.filter
def as_json(value: object) -> str:
    """For a script to read. Exact text needs this too, since HTML rewrites line ends."""
    return json.dumps(value)


@register.filter
def for_printf(text: str) -> str:
    """One shell word for printf's %b. Only printable ASCII survives a clipboard and a terminal."""
    plain = set(range(ord(" "), ord("~") + 1)) - {ord("\\")}
    return shlex.quote("".join(chr(b) if b in plain else f"\\0{b:03o}" for b in text.encode()))
