"""Makes the derived tables agree with attempts whose results have appeared or gone.

Locks are taken in one order, attempt and then player, and no two players share one.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from apps.accounts.models import User
from apps.core.relay import relay
from apps.core.storage import saving
from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.play.models import Attempt
from apps.standings import tallies, totals
from apps.standings.boards import topic_of
from apps.standings.models import Board, Result, Tally


def update_results(*, user_id: int, attempts: list[Attempt], **_: Any) -> None:
    has_account = lock_player(user_id)
    if has_account:
        totals.update(user_id, attempts)
    if ranked := [attempt for attempt in attempts if attempt.mode_rules.on_board]:
        listed = {result.pk: result for attempt in ranked for result in _listed(attempt.pk)}
        belong = {attempt.pk: attempt for attempt in ranked if attempt.is_valid and has_account}
        _add([result_of(attempt) for pk, attempt in belong.items() if pk not in listed])
        withdraw([result for pk, result in listed.items() if pk not in belong])


def mark_boards_changed(user_id: int, **_: Any) -> None:
    """For a new name. Viewers find out at the next poll."""
    played = list(Result.objects.filter(user=user_id).values_list("challenge", flat=True))
    Board.objects.bulk_create([Board(pk=pk) for pk in played], ignore_conflicts=True)
    Board.objects.filter(pk__in=played).update(version=F("version") + 1)


def lock_player(user_id: int) -> bool:
    """False if their account has been deleted."""
    return bool(_locked_player(user_id))


def result_of(attempt: Attempt) -> Result:
    assert attempt.challenge_id
    assert attempt.user_id
    assert attempt.ended_at
    return Result(
        attempt_id=attempt.pk,
        challenge_id=attempt.challenge_id,
        user_id=attempt.user_id,
        sort_key=GAMES[attempt.game].sort_key(attempt.score, attempt.move_count),
        score=attempt.score,
        moves=attempt.move_count,
        won=attempt.won,
        finished_at=attempt.ended_at,
    )


def withdraw(results: list[Result]) -> None:
    """Call with their player locked."""
    if results:
        Result.objects.filter(pk__in=[result.pk for result in results]).delete()
        _count(results, -1)


def _add(results: list[Result]) -> None:
    if results:
        saving.insert(results)
        _count(results, +1)


def _count(results: Iterable[Result], change: int) -> None:
    changes = [
        Tally(
            challenge_id=result.challenge_id,
            sort_key=result.sort_key,
            score=result.score,
            count=change,
        )
        for result in results
    ]
    tallies.change_boards(changes)
    for each in changes:
        relay.announce(topic_of(each.challenge_id))


@prepared
def _locked_player(user_id: int) -> QuerySet[User, tuple[int]]:
    users = User.objects.select_for_update(no_key=True).filter(pk=user_id, deleted_at=None)
    return users.values_list("pk")


@prepared
def _listed(attempt_id: UUID) -> QuerySet[Result]:
    return Result.objects.filter(pk=attempt_id).order_by()
