"""The challenges that have closed, by the day on which they opened."""

from collections import defaultdict
from datetime import date
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from apps.accounts.players import Player, player_of
from apps.challenges.models import Challenge, ChallengeQuerySet
from apps.core import clock
from apps.pages.forms import SeedForm
from apps.pages.months import Month, month_param
from apps.pages.query_params import query_param
from apps.play import lookup
from apps.standings.boards import Leaderboard
from apps.standings.places import places_of

LEADERS = 3


def archive(request: HttpRequest) -> HttpResponse:
    closed = Challenge.objects.visible().filter(closes_at__lte=clock.now())
    field = forms.DateField(input_formats=["%Y-%m-%d"])
    fault = _("In this address, “%(name)s” must be written like 2027-01-31.")
    wanted = query_param(request, "day", field, fault)
    newest = closed.order_by("opens_at").last()
    month = month_param(request, wanted or (_day_of(newest) if newest else None))

    challenges = _of_month(closed, month)
    places = places_of(request.user.pk, challenges)
    days: dict[date, list[dict[str, Any]]] = defaultdict(list)
    for challenge in challenges:
        days[_day_of(challenge)].append({"challenge": challenge, "place": places.get(challenge.pk)})
    chosen = wanted if wanted in days else max(days, default=None)
    joined = clock.day_of(request.user.date_joined) if request.user.is_authenticated else None

    context = {
        "month": month,
        "weeks": [[(day, days.get(day) if day else None) for day in w] for w in month.weeks()],
        "chosen": chosen,
        "joined": joined,
        "has_days_before": joined and any(day < joined for day in days),
        "on_chosen_day": _in_detail(player_of(request), days[chosen]) if chosen else [],
        "form": SeedForm(),
    }
    return render(request, "archive/page.html", context)


def _of_month(challenges: ChallengeQuerySet, month: Month) -> list[Challenge]:
    start, end = clock.midnight(month.first), clock.midnight(month.end)
    dailies = Q(day__gte=month.first, day__lt=month.end)
    specials = Q(day=None, opens_at__gte=start, opens_at__lt=end)
    return list(challenges.filter(dailies | specials).order_by("kind", "game", "opens_at"))


def _day_of(challenge: Challenge) -> date:
    return challenge.day or clock.day_of(challenge.opens_at)


def _in_detail(player: Player, on_day: list[dict[str, Any]]) -> list[dict[str, Any]]:
    attempts = lookup.ranked_at(player, [listed["challenge"].pk for listed in on_day])
    return [
        _with_board(listed) | {"attempt": attempts.get(listed["challenge"].pk)} for listed in on_day
    ]


def _with_board(listed: dict[str, Any]) -> dict[str, Any]:
    board = Leaderboard(listed["challenge"])
    return listed | {"leaders": board.entries()[:LEADERS], "total": board.total, **board.void}
