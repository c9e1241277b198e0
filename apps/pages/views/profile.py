"""A player's statistics and games."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.sunflower import Sunflower
from apps.pages import plots
from apps.pages.asked import asked
from apps.pages.history import asked_history
from apps.pages.months import Month, asked_month
from apps.play.models import Attempt
from apps.standings import statistics
from apps.standings.models import Record, Scope
from apps.standings.ranks import Place, places_of
from apps.standings.streaks import streaks_of


@dataclass(frozen=True)
class Day:
    date: date
    daily: Challenge | None
    place: Place | None


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = User.objects.named(name)
    own = player == request.user
    field = forms.ChoiceField(choices=Scope.choices)
    scope = asked(request, "scope", field, "all, ranked or free") or Scope.ALL.value
    month = asked_month(request)
    records = {game: scopes[scope] for game, scopes in statistics.records_of(player.pk).items()}

    attempts = Attempt.objects.filter(user=player, game__in=settings.GAMES)
    # Results that staff have taken away are for their player's eyes only.
    listed = attempts.played() if own else attempts.standing()
    best_ids = [record.best_attempt_id for record in records.values() if record.best_attempt_id]
    bests = Attempt.objects.select_related("challenge").in_bulk(best_ids)
    calendars, streaks = _calendars(player, month), streaks_of(player.pk, records)
    context = {
        "player": player,
        "own": own,
        "scope": scope,
        "scopes": Scope.choices,
        "month": month,
        "today": clock.today(),
        "games": [
            {"record": record, "best": bests.get(record.best_attempt_id), "weeks": calendars[game]}
            | {"streak": streaks[game]}
            | _figures(record)
            for game, record in records.items()
        ],
        "history": asked_history(request, listed if scope == "all" else listed.filter(mode=scope)),
    }
    if sunflower := records.get(Sunflower.game):
        context["comparison"] = [
            statistics.Figures(
                player.username, sunflower.played, sunflower.won, sunflower.average_score
            ),
            *statistics.PUBLISHED_SUNFLOWER_RECORDS,
            statistics.site_figures(Sunflower.game),
        ]
    return render(request, "profile/page.html", context)


def _figures(record: Record) -> dict[str, Any]:
    counts = {int(low): count for low, count in record.histogram.items()}
    return {
        "bars": plots.histogram(record.game, counts),
        "trend": plots.trend(record.months),
    }


def _calendars(player: User, month: Month) -> dict[str, list[list[Day | None]]]:
    playable = Challenge.objects.visible().filter(voided_at=None)
    of_month = playable.filter(day__gte=month.first, day__lt=month.end).only(
        "game", "day", "voided_at"
    )
    dailies = {(daily.game, daily.day): daily for daily in of_month}
    places = places_of(player.pk, dailies.values())

    def day_of(game: str, day: date) -> Day:
        daily = dailies.get((game, day))
        return Day(day, daily, places.get(daily.pk) if daily else None)

    return {
        game: [[day_of(game, day) if day else None for day in week] for week in month.weeks()]
        for game in settings.GAMES
    }
