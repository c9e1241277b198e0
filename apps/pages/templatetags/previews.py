"""The tags from which a chat makes a link's preview. A page chooses one in its `preview` block."""

from functools import lru_cache

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from apps.challenges.models import Challenge
from apps.core import brand
from apps.core.web.links import public_url
from apps.games.game import Game
from apps.games.registry import GAMES
from apps.pages.previews.picture import HEIGHT, WIDTH, Picture
from apps.pages.templatetags.dates import site_date_as

register = template.Library()

TAGS = f"""<meta property="og:type" content="website">
<meta property="og:site_name" content="{{name}}">
<meta property="og:title" content="{{title}}">
<meta property="og:description" content="{{description}}">
<meta property="og:image" content="{{image}}">
<meta property="og:image:width" content="{WIDTH}">
<meta property="og:image:height" content="{HEIGHT}">
<meta property="og:image:alt" content="{{words}}">
<meta name="twitter:card" content="summary_large_image">
<meta name="twitter:image" content="{{image}}">"""


@register.simple_tag(takes_context=True)
def site_preview(context: Context) -> str:
    """It names no address, since some of these pages have a secret in theirs."""
    return _tags(context, _site_picture(get_language()))


@register.simple_tag(takes_context=True)
def home_preview(context: Context) -> str:
    return _own(context, _site_picture(get_language()))


@register.simple_tag(takes_context=True)
def game_preview(context: Context, game: Game) -> str:
    return _own(context, Picture(game.id, _("Solitaire"), game.title, str(game.tagline)))


@register.simple_tag(takes_context=True)
def challenge_preview(context: Context, challenge: Challenge) -> str:
    game = GAMES[challenge.game]
    if challenge.day is None:
        same = _("The same cards for everyone")
        return _own(context, Picture(game.id, game.title, _("A special deal"), same))
    day = site_date_as(challenge.day, "weekday_and_year")
    if challenge.number:
        heading = _("Daily #%(number)s") % {"number": challenge.number}
    else:
        heading = pgettext("kind of challenge", "Daily")
    title = f"{heading} · {challenge.display_title}"
    return _own(context, Picture(game.id, game.title, heading, day), title)


@register.simple_tag(takes_context=True)
def deal_preview(context: Context, game: Game, result: str) -> str:
    return _own(context, Picture(game.id, _("The score to beat"), capfirst(result), game.title))


@register.simple_tag(takes_context=True)
def race_preview(context: Context, game: Game) -> str:
    same = _("The same cards, at the same time")
    return _own(context, Picture(game.id, game.title, _("Come and race"), same))


@register.simple_tag(takes_context=True)
def league_preview(context: Context) -> str:
    friends = _("A deal a day, among friends")
    return _own(context, Picture("", _("You are invited"), _("Join the league"), friends))


@lru_cache
def _site_picture(language: str) -> Picture:
    """`language` is the active one, and is here to be part of the cache's key."""
    return Picture("", _("Solitaire"), _("One deal a day"), _("The same cards for everyone"))


def _own(context: Context, picture: Picture, title: str = "") -> str:
    request = context["request"]
    tags, address = _tags(context, picture, title), public_url(request, request.path)
    return format_html('{}\n<meta property="og:url" content="{}">', tags, address)


def _tags(context: Context, picture: Picture, title: str = "") -> str:
    if not (request := context.get("request")):  # As on the page of an outage.
        return ""
    return format_html(
        TAGS,
        name=brand.name(),
        title=title or context["page_title"],
        description=context["page_description"],
        image=public_url(request, _path(picture) + brand.current().query),
        words=" · ".join(picture[1:]),
    )


@lru_cache(256)
def _path(picture: Picture) -> str:
    return picture.path
