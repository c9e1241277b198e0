"""What a post says, as things stand when it is sent. It tells only what its chat may know."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import groupby
from math import ceil
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Count, QuerySet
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
from apps.games.registry import GAMES
from apps.races import scoring
from apps.races.models import Race, State
from apps.seasons.champions import crowns_of
from apps.seasons.models import Season
from apps.standings.models import Result
from apps.standings.placing_points import points_text

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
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
    day, lines, played = date.fromisoformat(subject), [], []
    for daily in Challenge.objects.sealed().filter(day=day, voided_at=None).order_by("game"):
        results = Result.objects.filter(challenge=daily, user__deleted_at=None)
        if chat.league:
            results = results.filter(user__in=chat.league.memberships.values("user"))
        if count := results.count():
            game = GAMES[daily.game]
            lines.append(f"{game.emoji} {inert(daily.page_title)} · {_players(count)}")
            lines += _leaders(daily, results)
            played.append(daily)
    if not played:
        return None
    # Translators: a date format, in the letters of Django's `date` filter.
    heading = _("Results of %(day)s") % {"day": date_format(day, _("j F Y"))}
    if chat.league_id:
        path = reverse("pages:league_days", args=[chat.league_id])
    else:
        path = played[0].short_path
    return _message(chat, "📣", heading, lines, path)


def _leaders(daily: Challenge, results: QuerySet[Result]) -> Iterator[str]:
    ties = results.order_by("-sort_key").values_list("sort_key").annotate(Count("pk"))
    rank = 1
    for sort_key, count in ties[: len(MEDALS)]:
        tied = results.filter(sort_key=sort_key).select_related("user")[:NAMED_IN_A_TIE]
        if rank in MEDALS and (first := list(tied)):
            names = _names([result.user.username for result in first], count)
            result = GAMES[daily.game].describe_result(first[0].score, first[0].moves, first[0].won)
            yield f"{MEDALS[rank]} {names} · {result}"
        rank += count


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
    table = scoring.standings(race)
    if len(table) < 2 or not any(racer.user_id and racer.points for racer in table):
        return None
    lines = [f"{GAMES[race.game].emoji} {inert(race.display_title)} · {_players(len(table))}"]
    for (rank, points), racers in groupby(table, lambda racer: (racer.rank, racer.points)):
        if rank in MEDALS and points:
            names = [racer.name for racer in racers]
            lines.append(f"{MEDALS[rank]} {_names(names, len(names))} · {_points(points)}")
    # An unlisted race's address is the key to it, and to its rematch.
    is_open = race.listed or race.league_id
    path = reverse("pages:race", args=[race.pk]) if is_open else reverse("pages:races")
    return _message(chat, "🏁", _("The race is over"), lines, path)


def _champion(chat: Chat, subject: str) -> Message | None:
    for crown in crowns_of(Season.objects.finished().filter(pk=subject, league=chat.league_id)):
        if names := [champion.player for champion in crown.champions if champion.player]:
            heading = ngettext("The season has a champion", "The season has champions", len(names))
            lines = [
                f"📅 {inert(crown.season.display_title)}",
                f"👑 {_names(names, len(names))} · {_points(crown.champions[0].points)}",
            ]
            path = reverse("pages:season", args=[chat.league_id, subject])
            return _message(chat, "🏆", heading, lines, path)
    return None


def _test(chat: Chat, subject: str) -> Message:
    return _message(chat, "👋", _("A test"), [_("It works. News will be posted here.")], "/")


def _message(chat: Chat, emoji: str, heading: str, lines: list[str], path: str) -> Message:
    senders = [brand.name(), *([chat.league.name] if chat.league else [])]
    title = " · ".join([*map(inert, senders), heading])
    return Message(f"{emoji} {title}", lines, site_url() + path)


def _names(names: list[str], count: int) -> str:
    """Of so many who tied."""
    shown = [inert(name) for name in names[:NAMED_IN_A_TIE]]
    if more := count - len(shown):
        shown.append(ngettext("%(count)s other", "%(count)s others", more) % _counted(more))
    return str(get_text_list(list(shown), _("and")))


def _players(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % _counted(count)


def _points(points: float) -> str:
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
