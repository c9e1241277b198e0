"""Makes all that is derived again from the logs, writing only what differs."""

import json
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms.models import model_to_dict

from apps.challenges.models import Challenge
from apps.core.relay import relay
from apps.engine.games import GAMES
from apps.play.endings import ending_of
from apps.play.models import Attempt, Ending
from apps.standings import records
from apps.standings.boards import topic_of
from apps.standings.models import Board, MonthTotal, Record, Result, Tally
from apps.standings.recording import lock_player, result_of


def rebuild_attempt(attempt: Attempt) -> bool:
    """Each function here says whether it changed anything. This one takes an ended attempt."""
    replayed = attempt.playthrough
    was_stopped = attempt.ending in (Ending.EXPIRED, Ending.VOIDED)
    true = {
        "score": replayed.position.score,
        "move_count": replayed.move_count,
        "ending": ending_of(replayed) or (attempt.ending if was_stopped else Ending.RESIGNED),
    }
    differs = any(getattr(attempt, name) != value for name, value in true.items())
    return differs and bool(Attempt.objects.filter(pk=attempt.pk).update(**true))


@transaction.atomic
def rebuild_player(user_id: int) -> bool:
    lock_player(user_id)
    counted = [record for game in GAMES for record in records.count_records(user_id, game)]
    months = [month for game in GAMES for month in records.count_months(user_id, game)]
    changed = _replace(Record.objects.filter(user_id=user_id), counted)
    return _replace(MonthTotal.objects.filter(user_id=user_id), months) or changed


@transaction.atomic
def rebuild_board(challenge: Challenge) -> bool:
    attempts = Attempt.objects.on_boards().filter(challenge=challenge).defer("log", "deck", "seed")
    if attempts.exists():
        Board.objects.get_or_create(challenge=challenge)
    board = Board.objects.select_for_update().filter(challenge=challenge).first()

    results = [result_of(attempt) for attempt in attempts.iterator()]
    tallies: dict[int, Tally] = {}
    for result in results:
        empty = Tally(challenge=challenge, merit=result.merit, score=result.score, count=0)
        tallies.setdefault(result.merit, empty).count += 1

    changed = _replace(Result.objects.filter(challenge=challenge), results)
    changed |= _replace(Tally.objects.filter(challenge=challenge), list(tallies.values()))
    if board and (changed or board.total != len(results)):
        board.version, board.total = board.version + 1, len(results)
        board.save()
        relay.announce(topic_of(challenge.pk))
        return True
    return changed


def _replace(stored: QuerySet[Any], true: list[Any]) -> bool:
    if sorted(map(_content, stored)) == sorted(map(_content, true)):
        return False
    stored.delete()
    stored.bulk_create(true)
    return True


def _content(row: Model) -> str:
    # PostgreSQL reorders the keys of a JSON object.
    return json.dumps(model_to_dict(row, exclude=["id"]), sort_keys=True, default=str)
