"""What a league's members see of their competition."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from operator import attrgetter, itemgetter
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Min
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.challenges import dailies
from apps.challenges.dailies import DAY
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.web.links import public_url
from apps.games.registry import offered_games
from apps.leagues import boards
from apps.leagues.models import League
from apps.pages.current_deals import seconds_until_change, times_to_relist, todays_dailies
from apps.pages.months import month_param
from apps.pages.query_params import page_param, query_param
from apps.pages.requests import SignedInRequest
from apps.pages.rivalries import rivalries
from apps.pages.seasons import league_context
from apps.races import listings
from apps.standings import site_boards
from apps.standings.boards import Entry
from apps.standings.replacements import replaces

# Each rival costs a look-up for each of the viewer's results, so this bounds the work of a page.
RIVALS_ON_A_PAGE = 20
DAYS_IN_A_ROW = 7
RACES_SHOWN = 20
# Every open page is fetched again with each result, so long lists are cut unless asked for whole.
ROWS_SHOWN = 20

Row = TypeVar("Row")


@dataclass(frozen=True)
class Card:
    """One challenge among the members."""

    challenge: Challenge
    version: int
    # The voided deals whose day it has taken.
    replaced: list[Challenge]
    # Only once it is sealed. Until then the board is live.
    entries: list[Entry] | None = None


@login_required
def league(request: SignedInRequest, id: UUID) -> HttpResponse:
    found, month = League.objects.find(id, request.user.pk), month_param(request)
    is_complete = site_boards.catch_up(month.first)
    recent = dailies.recent_challenges()
    todays = todays_dailies(recent)
    current = [todays[game.id] for game in offered_games() if game.id in todays]
    others = [each for each in recent if each not in current and _is_still_played(each)]
    races, token = list(listings.of_league(found)[:RACES_SHOWN]), found.invite_token
    monthly = [(game, boards.month_rows(found, game.id, month.first)) for game in offered_games()]
    members = list(found.memberships.values_list("user__username", "user", "user__is_bot"))
    context = league_context(found, request.user) | {
        "league": found,
        "is_owner": found.owner_id == request.user.pk,
        "races": races,
        "todays": [_card(found, daily, recent) for daily in current],
        "others": [_card(found, challenge, recent) for challenge in others],
        "month": month,
        "monthly": [(game, _cut(request, rows, attrgetter("player"))) for game, rows in monthly],
        "is_complete": is_complete,
        "changes_in": seconds_until_change(
            recent, is_complete=is_complete, also=times_to_relist(races)
        ),
        "members": _cut(request, members, itemgetter(0)),
        "invitation": token and public_url(request, reverse("pages:league_join", args=[token])),
    }
    return render(request, "leagues/league.html", context)


def _cut(
    request: SignedInRequest, rows: list[Row], name_in: Callable[[Row], str]
) -> dict[str, Any]:
    """The first rows and the viewer's own."""
    most = len(rows) if "whole" in request.GET else ROWS_SHOWN
    shown = rows[:most] + [row for row in rows[most:] if name_in(row) == request.user.username]
    return {"rows": shown, "total": len(rows), "is_cut": len(shown) < len(rows)}


def _is_still_played(challenge: Challenge) -> bool:
    """Yesterday's daily in its extra time is among the past days."""
    states = ("open",) if challenge.day else ("open", "closing")
    return challenge.state in states and not challenge.voided


def _card(league: League, challenge: Challenge, beside: list[Challenge]) -> Card:
    replaced = [earlier for earlier in beside if replaces(challenge, earlier)]
    entries = boards.board_document(league, challenge)["entries"] if challenge.sealed else None
    return Card(challenge, boards.version_of(league, challenge), replaced, entries)


@login_required
def days(request: SignedInRequest, id: UUID) -> HttpResponse:
    found, today = League.objects.find(id, request.user.pk), clock.today()
    field = forms.DateField(input_formats=["%Y-%m-%d"])
    fault = _("In this address, “%(name)s” must be written like 2027-01-31.")
    opened = Challenge.objects.visible().aggregate(at=Min("opens_at"))["at"] or clock.now()
    first = clock.day_of(opened)
    day = max(first, min(query_param(request, "day", field, fault) or today - DAY, today))
    challenges = list(Challenge.objects.visible().of_day(day))
    is_complete = site_boards.catch_up(day)
    shown = [each for each in challenges if not any(replaces(other, each) for other in challenges)]
    joined = found.memberships.aggregate(at=Min("joined_at"))["at"]
    context = {
        "league": found,
        "day": day,
        "is_before_members": day < clock.day_of(joined),
        "first_day": first,
        "today": today,
        "cards": [_card(found, challenge, challenges) for challenge in shown],
        "is_complete": is_complete,
        "changes_in": seconds_until_change(challenges, is_complete=is_complete),
    } | _days_around(day, first, today)
    return render(request, "leagues/days.html", context)


def _days_around(day: date, first: date, last: date) -> dict[str, Any]:
    start = max(first, min(day - DAYS_IN_A_ROW // 2 * DAY, last - (DAYS_IN_A_ROW - 1) * DAY))
    row = (start + n * DAY for n in range(DAYS_IN_A_ROW))
    return {
        "row_of_days": [(each, WEEKDAYS_ABBR[each.weekday()]) for each in row if each <= last],
        "day_before": day - DAY if day > first else None,
        "day_after": day + DAY if day < last else None,
    }


@login_required
def head_to_head(request: SignedInRequest, id: UUID) -> HttpResponse:
    found = League.objects.find(id, request.user.pk)
    others = User.objects.filter(membership__league=found).exclude(pk=request.user.pk)
    others = others.only("username", "is_bot")
    in_order = sorted(others, key=lambda each: boards.alphabetical(each.username))
    page = page_param(request, range(len(in_order)), RIVALS_ON_A_PAGE)
    rivals = [in_order[at] for at in page]
    context = {"league": found, "page": page, "rivalries": rivalries(request.user.pk, rivals)}
    return render(request, "leagues/head_to_head.html", context)
