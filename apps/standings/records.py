"""Keeps each player's records and monthly totals."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Sum
from django.db.models.functions import TruncMonth

from apps.play.models import Attempt, AttemptQuerySet, Ending, Mode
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
    for game in {attempt.game for attempt in changed}:
        at_game = [attempt for attempt in changed if attempt.game == game]
        if len(at_game) > 1 or not _extend(user_id, at_game[0]):
            Record.objects.filter(user_id=user_id, game=game).delete()
            Record.objects.bulk_create(count_records(user_id, game))
        for month in _months_of(at_game):
            MonthTotal.objects.filter(user_id=user_id, game=game, month=month).delete()
            MonthTotal.objects.bulk_create(count_months(user_id, game, month))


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


def _extend(user_id: int, attempt: Attempt) -> bool:
    """The usual case, without a recount: the game that ended is the latest one begun."""
    stored = Record.objects.filter(user_id=user_id, game=attempt.game)
    records = {record.scope: record for record in stored}
    latest = records[Scope.ALL].last_began_at if records else None
    outcomes = _outcomes(_counted(user_id, attempt.game).filter(pk=attempt.pk))
    if not outcomes or (latest and latest >= attempt.began_at):
        return False
    for record in _add_to_scopes(records, user_id, attempt.game, outcomes[0]):
        record.save()
    return True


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
