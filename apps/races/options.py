"""What a host may choose for a race."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import TypedDict
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from apps.core import clock
from apps.core.refusals import Forbidden, Malformed, NotFound
from apps.core.typed_text import has_control_characters, is_visible, tidied
from apps.deal_pool.models import Strength
from apps.leagues.models import League
from apps.races.models import MAX_MINUTES, MAX_RACERS, MAX_ROUNDS, MAX_TITLE, Race, Racer

FURTHEST_START = timedelta(days=30)
# A form gives times to the minute, so the present one has always begun already.
START_LEEWAY = timedelta(minutes=1)


class Options(TypedDict, total=False):
    title: str
    rounds: int
    minutes: int
    starts_at: datetime | None
    listed: bool
    league: League | UUID | None
    allows_watching: bool
    host_plays: bool
    bots: Collection[str]


class Settings(Options, total=False):
    game: str


def apply(race: Race, options: Options) -> None:
    """All but what `seat` does. The race is new or locked, and the caller stores it."""
    title = checked_title(options.get("title", race.title))
    listed = options.get("listed", race.listed)
    if race.moderated and (title != race.title or listed > race.listed):
        raise Forbidden(_("Staff have set this race's title and listing, so you cannot."))
    race.title, race.listed = title, listed
    race.rounds = options.get("rounds", race.rounds)
    race.minutes = options.get("minutes", race.minutes)
    race.allows_watching = options.get("allows_watching", race.allows_watching)
    if (starts_at := options.get("starts_at", race.starts_at)) != race.starts_at:
        race.starts_at = race.ends_at = checked_start(starts_at)
        race.waiting_for_deals = False
    if "league" in options:
        _keep_to(race, options["league"])

    if race.game not in settings.GAMES:
        raise NotFound(_("That game is switched off on this site."))
    if not 1 <= race.rounds <= MAX_ROUNDS:
        raise Malformed(_("A race has 1 to %(most)d rounds.") % {"most": MAX_ROUNDS})
    if not 1 <= race.minutes <= MAX_MINUTES:
        raise Malformed(_("A round lasts 1 to %(most)d minutes.") % {"most": MAX_MINUTES})
    if race.listed and race.league_id:
        raise Malformed(_("A race is either listed for everyone or kept to a league, not both."))


def seat(race: Race, options: Options) -> None:
    """The bots, and whether the host plays. The caller stores the roster."""
    if "host_plays" in options:
        race.racers.people().filter(user=race.host).update(plays=options["host_plays"])
    if "bots" in options:
        _seat_bots(race, options["bots"])
    if race.racers.standing().count() > MAX_RACERS:
        raise Forbidden(
            _("There is no room for that: a race has %(most)d players at most, bots included.")
            % {"most": MAX_RACERS}
        )


def checked_title(typed: str) -> str:
    """One in which nothing can be seen is no title."""
    title = tidied(typed)
    if len(title) > MAX_TITLE:
        raise Malformed(_("A race's title is at most %(most)d characters.") % {"most": MAX_TITLE})
    if has_control_characters(title):
        raise Malformed(_("A race's title cannot hold control characters."))
    return title if is_visible(title) else ""


def checked_start(starts_at: datetime | None) -> datetime | None:
    if starts_at is None:
        return None
    if starts_at < clock.now() - START_LEEWAY:
        raise Malformed(_("That starting time has passed. Choose a later one."))
    if starts_at > clock.now() + FURTHEST_START:
        raise Malformed(
            _("A race can be set to start %(days)d days ahead at most.")
            % {"days": FURTHEST_START.days}
        )
    return starts_at


def _seat_bots(race: Race, strengths: Collection[str]) -> None:
    if not set(strengths) <= set(Strength.values):
        raise Malformed(_("A bot is easy, medium or hard."))
    seated = race.racers.filter(user=None)
    seated.exclude(bot__in=strengths).delete()
    wanted = set(strengths) - set(seated.values_list("bot", flat=True))
    Racer.objects.bulk_create(Racer(race=race, bot=bot) for bot in Strength.values if bot in wanted)


def _keep_to(race: Race, league: League | UUID | None) -> None:
    league_id = league.pk if isinstance(league, League) else league
    if league_id and league_id != race.league_id:
        members = League.objects.find(league_id, race.host_id).memberships.values("user")
        if race.racers.present().people().exclude(user__in=members).exists():
            raise Forbidden(_("Someone in this race is not in that league. Remove them first."))
    race.league_id = league_id
