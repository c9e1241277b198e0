"""How a league's owner sets up a season, changes it before it starts, or calls it off."""

from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.accounts.models import User
from apps.core import clock
from apps.core.refusals import Closed, Forbidden, Malformed
from apps.core.typed_text import has_control_characters, is_visible, tidied
from apps.leagues.boards import mark_changed
from apps.leagues.members import check_owner
from apps.leagues.models import League
from apps.seasons import ending, tables
from apps.seasons.models import MAX_TITLE, WEEK, Season, first_of_next_month

MAX_DAYS = 366
MAX_DAYS_AHEAD = 366
MAX_UNFINISHED = 4
# With fewer days of this month left, the next is suggested.
SHORTEST_SUGGESTED = 14


@dataclass(frozen=True, kw_only=True)
class Plan:
    title: str = ""
    first_day: date
    last_day: date
    games: list[str]
    weekdays: list[int]
    best_days: int | None = None


class BadChoice(Malformed):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def suggested_plan(league: League) -> Plan:
    """To the end of this month or the next. It follows any season of a month or less."""
    short = [s for s in league.seasons.unfinished() if (s.last_day - s.first_day).days < 31]
    first = clock.today()
    while (first_of_next_month(first) - first).days < SHORTEST_SUGGESTED or any(
        season.first_day <= first <= season.last_day for season in short
    ):
        first += timedelta(1)
    last = first_of_next_month(first) - timedelta(1)
    return Plan(first_day=first, last_day=last, games=list(settings.GAMES), weekdays=WEEK)


def create_season(owner: User, league: League, plan: Plan) -> Season:
    """The same plan again gives the same season."""
    choices = asdict(checked(plan))
    ending.unfinished_seasons(league)  # One that has ended leaves room.
    with transaction.atomic():
        _lock_as_owner(owner, league)
        if same := league.seasons.unfinished().filter(**choices).first():
            return same
        check_room(league)
        return league.seasons.create(**choices)


@transaction.atomic
def change_season(owner: User, league: League, season_id: UUID, plan: Plan) -> None:
    _lock_as_owner(owner, league)
    check_changeable(Season.objects.find(league, season_id))
    league.seasons.filter(pk=season_id).update(**asdict(checked(plan)))


def call_off(owner: User, league: League, season_id: UUID) -> None:
    check_owner(owner, league)
    season = ending.find(league, season_id)
    if not can_be_called_off(season, tables.table_of(season)):
        raise Closed(_("This season has been played in or has ended, so it cannot be called off."))
    with transaction.atomic():
        _lock_as_owner(owner, league)
        league.seasons.unfinished().filter(pk=season_id).delete()


def can_be_called_off(season: Season, table: list[tables.Line]) -> bool:
    """A slip can be taken back until it would cost somebody their points."""
    return not season.ended_at and not any(line.points for line in table)


def check_room(league: League) -> None:
    if league.seasons.unfinished().count() >= MAX_UNFINISHED:
        raise Forbidden(
            _("A league can have %(most)d seasons running or to come. Wait for one to end.")
            % {"most": MAX_UNFINISHED}
        )


def check_changeable(season: Season) -> None:
    if season.state != "scheduled":
        raise Closed(_("This season has started, so its choices are fixed."))


def checked(plan: Plan) -> Plan:
    """The plan as it would be stored."""
    _check_days(plan)
    if not plan.games or not set(plan.games) <= set(settings.GAMES):
        raise BadChoice("games", _("Choose at least one of the games that this site offers."))
    plan = replace(
        plan,
        title=_clean_title(plan.title),
        games=[game for game in settings.GAMES if game in plan.games],
        weekdays=[weekday for weekday in WEEK if weekday in plan.weekdays],
    )
    days = len(Season(**asdict(plan)).days)
    if not days:
        raise BadChoice("weekdays", _("Choose a weekday that falls within the season."))
    if plan.best_days is not None and not 1 <= plan.best_days <= days:
        fault = ngettext(
            "The season has %(days)d day, so leave this empty.",
            "The season has %(days)d days. Give a number from 1 to that, or leave this empty.",
            days,
        )
        raise BadChoice("best_days", fault % {"days": days})
    return plan


def _check_days(plan: Plan) -> None:
    ahead, length = (plan.first_day - clock.today()).days, (plan.last_day - plan.first_day).days + 1
    if ahead < 0:
        raise BadChoice("first_day", _("A season cannot start in the past. Choose today or later."))
    if ahead > MAX_DAYS_AHEAD:
        raise BadChoice("first_day", _("That is more than a year away. Check the year."))
    if length < 1:
        raise BadChoice("last_day", _("The last day cannot be before the first."))
    if length > MAX_DAYS:
        fault = _("A season lasts %(most)d days at most. Check the year.")
        raise BadChoice("last_day", fault % {"most": MAX_DAYS})


def _clean_title(typed: str) -> str:
    title = tidied(typed)
    if len(title) > MAX_TITLE:
        fault = _("A season's title has %(most)d characters at most.")
        raise BadChoice("title", fault % {"most": MAX_TITLE})
    if has_control_characters(title):
        raise BadChoice("title", _("A season's title cannot hold control characters."))
    return title if is_visible(title) else ""


def _lock_as_owner(user: User, league: League) -> None:
    """The league may have changed hands since it was read."""
    mark_changed(league.pk)
    check_owner(user, League.objects.find(league.pk, user.pk))
