"""A player's statistics and games."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core import clock
from apps.deal_pool.models import Choice
from apps.games.registry import GAMES, offered_games
from apps.pages import plots
from apps.pages.accuracy import accuracy_by_game
from apps.pages.history import history_page
from apps.pages.latest_scores import latest_scores
from apps.pages.months import Month, month_param
from apps.pages.query_params import query_param
from apps.pages.rivalries import Rivalry, rivalries
from apps.play.models import Attempt, AttemptQuerySet
from apps.play.modes import modes_where
from apps.standings import statistics
from apps.standings.models import ALL_MODES, PlayerTotal, scope_choices
from apps.standings.places import Place, places_of
from apps.standings.streaks import streaks_of

IN_STATISTICS = modes_where(lambda rules: rules.in_statistics)


@dataclass(frozen=True)
class Day:
    date: date
    daily: Challenge | None
    place: Place | None


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = User.objects.named(name)
    own = player == request.user
    scope = _scope_param(request)
    by_game, is_choice = statistics.totals_of(player.pk), scope in Choice.values
    totals = {game: scopes[scope] for game, scopes in by_game.items()}

    attempts = Attempt.objects.filter(user=player, game__in=settings.GAMES)
    # Race games, and results that staff have taken away, are for their player's eyes only.
    listed = attempts.played() if own else attempts.valid()
    since = _playing_since(player, listed)
    month = month_param(request).from_day(clock.day_of(since))
    counted = listed.filter(mode__in=IN_STATISTICS, chosen_as=scope if is_choice else None)
    if scope != ALL_MODES:
        listed = counted = counted if is_choice else counted.filter(mode=scope)
    accuracy = accuracy_by_game(counted, own=own)
    best_ids = [total.best_attempt_id for total in totals.values() if total.best_attempt_id]
    bests = Attempt.objects.select_related("challenge").in_bulk(best_ids)
    calendars, streaks = _calendars(player, month), streaks_of(player.pk, totals)
    scopes = statistics.scopes_to_offer(by_game, scope)
    context = {
        "player": player,
        "own": own,
        "since": since,
        "is_uneven": len({min(total.played, 2) for total in totals.values()}) > 1,
        "has_puzzles": any(game.coach for game in offered_games()),
        "scope": scope,
        "scope_is_on_board": scope in modes_where(lambda rules: rules.on_board),
        "scope_is_choice": is_choice,
        "scopes": scopes,
        "has_choices": any(value in Choice.values for value, _label in scopes),
        "month": month,
        "today": clock.today(),
        "summaries": [
            {"total": total, "best": bests.get(total.best_attempt_id), "weeks": calendars[game]}
            | {"streak": streaks[game], "accuracy": accuracy.get(game)}
            | {"latest": latest_scores(counted, total, compare=not is_choice)}
            | {"has_dailies": streaks[game].longest or _has_a_result(calendars[game])}
            | _figures(total)
            for game, total in totals.items()
        ],
        "rivalry": _rivalry(request.user.pk, player),
        "history": history_page(request, listed),
        "comparisons": [
            (comparison, statistics.compared(player.username, total, comparison))
            for game, total in totals.items()
            if (comparison := GAMES[game].comparison) and not is_choice
        ],
    }
    return render(request, "profile/page.html", context)


def _playing_since(player: User, attempts: AttemptQuerySet) -> datetime:
    """Games played as a guest come before the account."""
    first = attempts.order_by("began_at").values_list("began_at", flat=True).first()
    return min(player.date_joined, first or player.date_joined)


def _has_a_result(weeks: list[list[Day | None]]) -> bool:
    return any(day.place for week in weeks for day in week if day)


def _rivalry(viewer_id: int | None, player: User) -> Rivalry | None:
    return rivalries(viewer_id, [player])[0] if viewer_id and viewer_id != player.pk else None


def _scope_param(request: HttpRequest) -> str:
    scopes = scope_choices()
    fault = _("In this address, “%(name)s” must be one of these: %(values)s.")
    field = forms.ChoiceField(choices=scopes)
    return query_param(request, "scope", field, fault, values=", ".join(dict(scopes))) or ALL_MODES


def _figures(total: PlayerTotal) -> dict[str, Any]:
    counts = {int(low): count for low, count in total.histogram.items()}
    return {
        "bars": plots.histogram(GAMES[total.game], counts),
        "trend": plots.trend(total.months) if len(total.months) > 1 else None,
    }


def _calendars(player: User, month: Month) -> dict[str, list[list[Day | None]]]:
    playable = Challenge.objects.visible().filter(voided_at=None)
    of_month = playable.filter(day__gte=month.first, day__lt=month.end).only(
        "game", "day", "voided_at"
    )
    dailies = {(daily.game, daily.day): daily for daily in of_month}
    places = places_of(player.pk, dailies.values())
    joined = clock.day_of(player.date_joined)

    def day_of(game: str, day: date) -> Day:
        daily = dailies.get((game, day))
        place = places.get(daily.pk) if daily else None
        # A daily from before the account was not missed.
        return Day(day, daily if place or day >= joined else None, place)

    return {
        game: [[day_of(game, day) if day else None for day in week] for week in month.weeks()]
        for game in settings.GAMES
    }
