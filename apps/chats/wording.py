"""What a post says, as things stand when it is sent. It tells only what its chat may know."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import groupby
from math import ceil
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.challenges.models import Challenge
from apps.chats.inert import inert
from apps.chats.models import Chat, Kind, Post
from apps.core import brand
from apps.core.web.links import site_url
from apps.exports import tables
from apps.exports.shape import Figure, Row
from apps.games.registry import GAMES
from apps.races.models import Entry, Race, State
from apps.seasons.models import Season
from apps.standings.placing_points import points_text

MEDALS = "🥇🥈🥉"
NAMED_IN_A_TIE = 4


class Message(NamedTuple):
    title: str
    lines: list[str]
    link: str


def message_for(post: Post) -> Message | None:
    """None if there is nothing to tell."""
    with translation.override(post.chat.language):
        return _WRITERS[post.kind](post.chat, post.subject) if post.chat.wants(post.kind) else None


def may_hear_of(chat: Chat, race: Race) -> bool:
    is_public_enough = bool(race.league_id) or race.listed or chat.unlisted_races
    return race.league_id == chat.league_id and is_public_enough


def _results(chat: Chat, subject: str) -> Message | None:
    day = date.fromisoformat(subject)
    dailies = Challenge.objects.sealed().filter(day=day, voided_at=None).order_by("game")
    boards = [(daily, tables.of_challenge(daily, chat.league)) for daily in dailies]
    lines, paths = [], []
    for daily, table in boards:
        if table.total:
            lines.append(f"{table.emoji} {inert(daily.page_title)} · {_players(table.total)}")
            lines += _leaders(table.rows(None), MEDALS, table.describe)
            paths.append(table.path)
    if not paths:
        return None
    # Translators: a date format, in the letters of Django's `date` filter.
    heading = _("Results of %(day)s") % {"day": date_format(day, _("j F Y"))}
    return _message(chat, "📣", heading, lines, paths[0])


def _special(chat: Chat, subject: str) -> Message | None:
    special = Challenge.objects.open().filter(pk=subject).first()
    if special is None:
        return None
    game = GAMES[special.game]
    line = f"{game.emoji} {inert(special.title)} · {game.title}"
    return _message(chat, "✨", _("A special deal is open"), [line], special.short_path)


def _podium(chat: Chat, subject: str) -> Message | None:
    race = Race.objects.offered().filter(pk=subject, state=State.FINISHED).first()
    if race is None or not may_hear_of(chat, race):
        return None
    table = tables.of_race(race)
    if (
        table.total < 2
        or not Entry.objects.filter(round__race=race, racer__bot="").placed().exists()
    ):
        return None
    lines = [
        f"{GAMES[race.game].emoji} {inert(race.display_title)} · {_players(table.total)}",
        *_leaders((row for row in table.rows(None) if row.figures[0]), MEDALS, _points),
    ]
    # An unlisted race's address is the key to it, and to its rematch.
    path = table.path if race.listed or race.league_id else reverse("pages:races")
    return _message(chat, "🏁", _("The race is over"), lines, path)


def _champion(chat: Chat, subject: str) -> Message | None:
    for season in Season.objects.finished().filter(pk=subject, league=chat.league_id):
        table = tables.of_season(season)
        if champions := [row for row in table.rows(None) if row.rank == 1]:
            count = len(champions)
            heading = ngettext("The season has a champion", "The season has champions", count)
            lines = [f"📅 {inert(season.display_title)}", *_leaders(champions, "👑", _points)]
            return _message(chat, "🏆", heading, lines, table.path)
    return None


def _test(chat: Chat, subject: str) -> Message:
    return _message(chat, "👋", _("A test"), [_("It works. News will be posted here.")], "/")


def _message(chat: Chat, emoji: str, heading: str, lines: list[str], path: str) -> Message:
    senders = [brand.name(), *([chat.league.name] if chat.league else [])]
    title = " · ".join([*map(inert, senders), heading])
    return Message(f"{emoji} {title}", lines, site_url() + path)


def _leaders(rows: Iterable[Row], medals: str, describe: Callable[..., str]) -> Iterator[str]:
    """A line for each medal that was won, which those who tied share."""
    for rank, group in groupby(rows, lambda row: row.rank):
        if rank is None or rank > len(medals):
            return
        tied = list(group)
        names = [inert(row.player) + " 🤖" * row.bot for row in tied[:NAMED_IN_A_TIE]]
        if more := len(tied) - len(names):
            names.append(ngettext("%(count)s other", "%(count)s others", more) % _counted(more))
        winners = get_text_list([*names], _("and"))
        yield f"{medals[rank - 1]} {winners} · {describe(*tied[0].figures)}"


def _players(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % _counted(count)


def _points(points: float, *_others: Figure) -> str:
    text = ngettext("%(count)s point", "%(count)s points", ceil(points))
    return text % {"count": points_text(points)}


def _counted(count: int) -> dict[str, str]:
    return {"count": intcomma(count)}


_WRITERS: dict[str, Callable[[Chat, str], Message | None]] = {
    Kind.RESULTS: _results,
    Kind.SPECIAL: _special,
    Kind.PODIUM: _podium,
    Kind.CHAMPION: _champion,
    Kind.TEST: _test,
}
