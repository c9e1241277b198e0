"""Makes the derived tables agree with attempts whose results have appeared or gone.

Locks are always taken in one order: attempt, player, then boards by id. So writers never deadlock.
"""

from typing import Any

from django.db.models import F

from apps.accounts.models import User
from apps.core.relay import relay
from apps.play.models import Attempt, Mode
from apps.standings import records
from apps.standings.boards import topic_of
from apps.standings.figures import merit
from apps.standings.models import Board, Result, Tally


def record_results(*, user_id: int, attempts: list[Attempt], **_: Any) -> None:
    lock_player(user_id)
    records.update(user_id, attempts)
    ranked = [attempt for attempt in attempts if attempt.mode == Mode.RANKED]
    for attempt in sorted(ranked, key=lambda attempt: str(attempt.challenge_id)):
        _update_board(attempt)


def lock_player(user_id: int) -> None:
    User.objects.select_for_update(no_key=True).filter(pk=user_id).values_list("pk").first()


def result_of(attempt: Attempt) -> Result:
    assert attempt.challenge_id
    assert attempt.user_id
    assert attempt.ended_at
    return Result(
        attempt_id=attempt.pk,
        challenge_id=attempt.challenge_id,
        user_id=attempt.user_id,
        merit=merit(attempt.game, attempt.score, attempt.move_count),
        score=attempt.score,
        moves=attempt.move_count,
        won=attempt.won,
        finished_at=attempt.ended_at,
    )


def _update_board(attempt: Attempt) -> None:
    belongs = Attempt.objects.on_boards().filter(pk=attempt.pk).exists()
    listed = Result.objects.filter(pk=attempt.pk).first()
    if belongs and not listed:
        result = result_of(attempt)
        _count(result, +1)
        result.save(force_insert=True)
    elif listed and not belongs:
        _count(listed, -1)
        listed.delete()


def _count(result: Result, change: int) -> None:
    board = Board.objects.filter(pk=result.challenge_id)
    counted = {"version": F("version") + 1, "total": F("total") + change}
    if not board.update(**counted):
        Board.objects.get_or_create(challenge_id=result.challenge_id)
        board.update(**counted)

    tally = Tally.objects.filter(challenge_id=result.challenge_id, merit=result.merit)
    if not tally.update(count=F("count") + change):
        tally.create(
            challenge_id=result.challenge_id, merit=result.merit, score=result.score, count=change
        )
    if change < 0:
        tally.filter(count=0).delete()
    relay.announce(topic_of(result.challenge_id))
