"""Keeps each player's records and monthly totals."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import TruncMonth

from apps.core.prepared import prepared
from apps.play.models import Attempt, AttemptQuerySet, Ending, Mode
from apps.standings import tables, tallies
from apps.standings.figures import band, win_percent
from apps.standings.models import MonthTotal, Record, Scope


class Outcome(NamedTuple):
    id: UUID
    mode: str
    ending: str
    score: int
    adopted: bool
    began_at: datetime


def update(user_id: int, changed: list[Attempt]) -> None:
    """Call with the player locked."""
    for game in {attempt.game for attempt in changed}:
        at_game = [attempt for attempt in changed if attempt.game == game]
        months = _months_of(at_game)
        records = {record.scope: record for record in _records(user_id, game)}
        totals = _totals(user_id, game, list(months))
        before = tables.tallied([*records.values(), *totals])
        if len(at_game) == 1 and _is_next(at_game[0], records):
            after = tables.tallied(_extend(user_id, at_game[0], records, totals))
            after.subtract(before)
            tallies.change_site(after)
        else:
            own = {"user_id": user_id, "game": game}
            counted = [total for month in months for total in count_months(user_id, game, month)]
            replace(Record.objects.filter(**own), count_records(user_id, game))
            replace(MonthTotal.objects.filter(**own, month__in=months), counted)


def replace(stored: QuerySet[Any], true: list[Any]) -> None:
    """Replaces records, or monthly totals, of a player who is locked."""
    changes = tables.tallied(true)
    changes.subtract(tables.tallied(stored))
    stored.delete()
    stored.bulk_create(true)
    tallies.change_site(changes)


def count_records(user_id: int, game: str) -> list[Record]:
    """From nothing, over all of the player's games."""
    records: dict[str, Record] = {}
    for outcome in _outcomes(_counted(user_id, game)):
        _add_to_scopes(records, user_id, game, outcome)
    return list(records.values())


def count_months(user_id: int, game: str, month: date | None = None) -> list[MonthTotal]:
    dailies = _counted(user_id, game).filter(challenge__day__isnull=False)
    if month:
        dailies = dailies.filter(challenge__day__year=month.year, challenge__day__month=month.month)
    totals = dailies.values(month=TruncMonth("challenge__day")).annotate(
        played=Count("pk"), total_score=Sum("score")
    )
    return [MonthTotal(user_id=user_id, game=game, **total) for total in totals]


def _is_next(attempt: Attempt, records: dict[str, Record]) -> bool:
    """The usual case, which needs no recount: the game that ended is the latest one begun."""
    latest = records[Scope.ALL].last_began_at if records else None
    return attempt.counts and not (latest and latest >= attempt.began_at)


def _extend(
    user_id: int, attempt: Attempt, records: dict[str, Record], totals: list[MonthTotal]
) -> list[Record | MonthTotal]:
    outcome = Outcome(*(getattr(attempt, field) for field in Outcome._fields))
    for record in _add_to_scopes(records, user_id, attempt.game, outcome):
        record.save()
    for month in _months_of([attempt]):
        key = {"user_id": user_id, "game": attempt.game, "month": month}
        totals = totals or [MonthTotal(**key, played=0, total_score=0)]
        totals[0].played += 1
        totals[0].total_score += attempt.score
        totals[0].save()
    return [*records.values(), *totals]


def _add_to_scopes(
    records: dict[str, Record], user_id: int, game: str, outcome: Outcome
) -> list[Record]:
    scopes = (Scope.ALL, Scope.RANKED if outcome.mode == Mode.RANKED else Scope.FREE)
    for scope in scopes:
        if scope not in records:
            records[scope] = Record(user_id=user_id, game=game, scope=scope)
        _add(records[scope], outcome)
    return [records[scope] for scope in scopes]


def _add(record: Record, outcome: Outcome) -> None:
    record.last_began_at = outcome.began_at
    if record.best_score is None or outcome.score > record.best_score:
        record.best_score, record.best_attempt_id = outcome.score, outcome.id
    # Otherwise a guest could sign in after each win, and show 100%.
    if outcome.adopted:
        return

    won = outcome.ending == Ending.WON
    record.played += 1
    record.won += won
    record.win_percent = win_percent(record.won, record.played)
    record.total_score += outcome.score
    record.current_run = record.current_run + 1 if won else 0
    record.longest_run = max(record.longest_run, record.current_run)

    bar = str(band(record.game, outcome.score))
    record.histogram[bar] = record.histogram.get(bar, 0) + 1
    month = f"{outcome.began_at:%Y-%m}"
    played, wins, total = record.months.get(month, (0, 0, 0))
    record.months[month] = [played + 1, wins + won, total + outcome.score]


def _counted(user_id: int, game: str) -> AttemptQuerySet:
    return Attempt.objects.counted().filter(user_id=user_id, game=game)


def _outcomes(attempts: AttemptQuerySet) -> list[Outcome]:
    rows = attempts.order_by("began_at", "pk").values_list(*Outcome._fields)
    return [Outcome(*row) for row in rows]


def _months_of(attempts: Iterable[Attempt]) -> set[date]:
    days = (attempt.challenge.day for attempt in attempts if attempt.challenge)
    return {day.replace(day=1) for day in days if day}


@prepared
def _records(user_id: int, game: str) -> QuerySet[Record]:
    return Record.objects.filter(user=user_id, game=game)


@prepared
def _totals(user_id: int, game: str, months: list[date]) -> QuerySet[MonthTotal]:
    return MonthTotal.objects.filter(user=user_id, game=game, month__in=months)
