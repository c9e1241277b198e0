"""Keeps each player's running totals and monthly totals."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import TruncMonth

from apps.core.storage import saving
from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.play.models import Attempt, AttemptQuerySet, Ending
from apps.standings import site_boards, tallies
from apps.standings.arithmetic import win_percent
from apps.standings.models import MonthTotal, PlayerTotal, scopes_of


class Outcome(NamedTuple):
    id: UUID
    mode: str
    chosen_as: str | None
    ending: str
    score: int
    adopted: bool
    began_at: datetime


def update(user_id: int, changed: list[Attempt]) -> None:
    """Call with the player locked."""
    for game in {attempt.game for attempt in changed}:
        at_game = [attempt for attempt in changed if attempt.game == game]
        months = _months_of(at_game)
        by_scope = {total.scope: total for total in _running(user_id, game)}
        monthly = _monthly(user_id, game, list(months))
        before = site_boards.tallied([*by_scope.values(), *monthly])
        if len(at_game) == 1 and _is_next(at_game[0], by_scope):
            after = site_boards.tallied(_extend(user_id, at_game[0], by_scope, monthly))
            after.subtract(before)
            tallies.change_site(after)
        else:
            own = {"user_id": user_id, "game": game}
            counted = [total for month in months for total in count_months(user_id, game, month)]
            replace(PlayerTotal.objects.filter(**own), count_totals(user_id, game))
            replace(MonthTotal.objects.filter(**own, month__in=months), counted)


def replace(stored: QuerySet[Any], true: list[Any]) -> None:
    """Replaces running or monthly totals of a player who is locked."""
    changes = site_boards.tallied(true)
    changes.subtract(site_boards.tallied(stored))
    stored.delete()
    stored.bulk_create(true)
    tallies.change_site(changes)


def count_totals(user_id: int, game: str) -> list[PlayerTotal]:
    """From nothing, over all of the player's games."""
    by_scope: dict[str, PlayerTotal] = {}
    for outcome in _outcomes(_counted(user_id, game)):
        _add_to_scopes(by_scope, user_id, game, outcome)
    return list(by_scope.values())


def count_months(user_id: int, game: str, month: date | None = None) -> list[MonthTotal]:
    dailies = _counted(user_id, game).for_boards().filter(challenge__day__isnull=False)
    if month:
        dailies = dailies.filter(challenge__day__year=month.year, challenge__day__month=month.month)
    monthly = dailies.values(month=TruncMonth("challenge__day")).annotate(
        played=Count("pk"), total_score=Sum("score")
    )
    return [MonthTotal(user_id=user_id, game=game, **total) for total in monthly]


def _is_next(attempt: Attempt, by_scope: dict[str, PlayerTotal]) -> bool:
    """The usual case, which needs no recount: the game that ended is the latest one begun."""
    widest = by_scope.get(scopes_of(attempt.mode, attempt.chosen_as)[0])
    latest = widest.last_began_at if widest else None
    return attempt.counts and not (latest and latest >= attempt.began_at)


def _extend(
    user_id: int, attempt: Attempt, by_scope: dict[str, PlayerTotal], monthly: list[MonthTotal]
) -> list[PlayerTotal | MonthTotal]:
    outcome = Outcome(*(getattr(attempt, field) for field in Outcome._fields))
    for total in _add_to_scopes(by_scope, user_id, attempt.game, outcome):
        saving.save(total)
    for month in _months_of([attempt]):
        key = {"user_id": user_id, "game": attempt.game, "month": month}
        monthly = monthly or [MonthTotal(**key, played=0, total_score=0)]
        monthly[0].played += 1
        monthly[0].total_score += attempt.score
        saving.save(monthly[0])
    return [*by_scope.values(), *monthly]


def _add_to_scopes(
    by_scope: dict[str, PlayerTotal], user_id: int, game: str, outcome: Outcome
) -> list[PlayerTotal]:
    scopes = scopes_of(outcome.mode, outcome.chosen_as)
    for scope in scopes:
        if scope not in by_scope:
            by_scope[scope] = PlayerTotal(user_id=user_id, game=game, scope=scope)
        _add(by_scope[scope], outcome)
    return [by_scope[scope] for scope in scopes]


def _add(total: PlayerTotal, outcome: Outcome) -> None:
    total.last_began_at = outcome.began_at
    if total.best_score is None or outcome.score > total.best_score:
        total.best_score, total.best_attempt_id = outcome.score, outcome.id
    # Otherwise a guest could sign in after each win, and show 100%.
    if outcome.adopted:
        return

    won = outcome.ending == Ending.WON
    total.played += 1
    total.won += won
    total.win_percent = win_percent(total.won, total.played)
    total.total_score += outcome.score
    total.current_run = total.current_run + 1 if won else 0
    total.longest_run = max(total.longest_run, total.current_run)

    bar = str(GAMES[total.game].band(outcome.score))
    total.histogram[bar] = total.histogram.get(bar, 0) + 1
    month = f"{outcome.began_at:%Y-%m}"
    played, wins, score = total.months.get(month, (0, 0, 0))
    total.months[month] = [played + 1, wins + won, score + outcome.score]


def _counted(user_id: int, game: str) -> AttemptQuerySet:
    return Attempt.objects.counted().filter(user_id=user_id, game=game)


def _outcomes(attempts: AttemptQuerySet) -> list[Outcome]:
    rows = attempts.order_by("began_at", "pk").values_list(*Outcome._fields)
    return [Outcome(*row) for row in rows]


def _months_of(attempts: Iterable[Attempt]) -> set[date]:
    days = (each.challenge.day for each in attempts if each.challenge and each.mode_rules.on_board)
    return {day.replace(day=1) for day in days if day}


@prepared
def _running(user_id: int, game: str) -> QuerySet[PlayerTotal]:
    return PlayerTotal.objects.filter(user=user_id, game=game)


@prepared
def _monthly(user_id: int, game: str, months: list[date]) -> QuerySet[MonthTotal]:
    return MonthTotal.objects.filter(user=user_id, game=game, month__in=months)
