import json
import re
import shlex
from datetime import datetime
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags import humanize
from django.core.paginator import Page
from django.http import HttpRequest
from django.template.base import Node, Parser, Token
from django.templatetags.i18n import do_translate
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import localize
from django.utils.html import format_html
from django.utils.translation import get_language, gettext, ngettext

from apps.accounts import quick
from apps.core import clock
from apps.pages.shortcuts import shortcuts_of
from apps.standings.boards import Entry

_QUOTED = r"""("[^"]*"|'[^']*')"""
CONSTANT_MESSAGE = re.compile(f"translate {_QUOTED}( context {_QUOTED})?")

register = template.Library()

register.filter("shortcuts", shortcuts_of)
register.filter("may_join_by_name", quick.is_offered)


@register.simple_tag
def url(name: str, *args: object) -> str:
    """Takes the place of Django's, which works each address out afresh on every page."""
    return _address(name, tuple(map(str, args)))


@lru_cache(maxsize=10_000)
def _address(name: str, args: tuple[str, ...]) -> str:
    return reverse(name, args=args)


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    """Takes the place of Django's, which looks the same text up afresh on every page."""
    node = do_translate(parser, token)
    is_constant = CONSTANT_MESSAGE.fullmatch(token.contents)
    return _OncePerLanguage(node) if is_constant else node


class _OncePerLanguage(Node):
    def __init__(self, node: Node) -> None:
        self.node = node
        self.texts: dict[str, str] = {}

    def render(self, context: template.Context) -> str:
        language = get_language()
        if language not in self.texts:
            self.texts[language] = self.node.render(context)
        return self.texts[language]


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.filter
def come_back(request: HttpRequest | str) -> str:
    """The query string with which signing in or up leads back here, or on to what was asked for."""
    if not isinstance(request, HttpRequest) or request.path == "/":
        return ""
    is_signing_in = request.path.startswith("/accounts/")
    wanted = request.GET.get("next") or request.POST.get("next")
    target = wanted if is_signing_in else request.method == "GET" and request.get_full_path()
    return f"?{urlencode({'next': target})}" if target else ""


@register.simple_tag
def weekday_names() -> list[str]:
    """Short, and from Monday."""
    return [str(name) for name in WEEKDAYS_ABBR.values()]


@register.filter
def percent(number: object) -> str:
    # Translators: a percentage.
    return gettext("%(number)s%%") % {"number": localize(number)}


@register.filter
def quick_intcomma(number: int) -> str:
    """Django's looks up the language's separators even for a number too small to need them."""
    return str(number) if number < 1_000 else humanize.intcomma(number)


@register.filter
def ordinal(number: int) -> str:
    """Takes the place of Django's, which translates all ten endings to choose one."""
    return _ordinal(get_language(), number)


@lru_cache(maxsize=10_000)
def _ordinal(language: str, number: int) -> str:
    """Plain text, where Django's French raises its ending with a tag."""
    return re.sub("</?sup>", "", str(humanize.ordinal(number)))


@register.filter
def players(count: int) -> str:
    text = ngettext("%(count)s player", "%(count)s players", count)
    return text % {"count": quick_intcomma(count)}


@register.filter
def countdown(until: datetime) -> str:
    seconds = max(0, int((until - clock.now()).total_seconds()))
    minutes = seconds // 60
    return format_html(
        '<span class="countdown" role="timer" data-countdown="{}">{}</span>',
        seconds,
        f"{minutes // 60:02}:{minutes % 60:02}:{seconds % 60:02}",
    )


@register.filter
def page_numbers(page: Page[Any]) -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1))


@register.filter
def section(path: str) -> str:
    """`/boards/` for `/boards/<game>/best/`."""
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
