"""Makes all that is derived again from the logs, writing only what differs.

The site may be in use meanwhile. So a tally is mended by adding what it lacks, never replaced.
"""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Count, Model, QuerySet, Sum
from django.forms.models import model_to_dict

from apps.challenges.models import Challenge
from apps.core.relay import relay
from apps.core.storage.database import ROWS_AT_ONCE, in_chunks, one_moment, write_transaction
from apps.engine.games import GAMES
from apps.play.endings import ending_of
from apps.play.models import Attempt, Ending
from apps.scouting.models import scouting_by_game
from apps.scouting.totals import recount
from apps.standings import site_boards, tallies, totals
from apps.standings.boards import topic_of
from apps.standings.models import Board, MonthTotal, PlayerTotal, Result, SiteTally, Tally
from apps.standings.results import lock_player, result_of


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


@write_transaction()
def rebuild_player(user_id: int) -> bool:
    games = GAMES if lock_player(user_id) else ()
    changed = False
    for model, count in ((PlayerTotal, totals.count_totals), (MonthTotal, totals.count_months)):
        stored: QuerySet[Any] = model.objects.filter(user_id=user_id)
        true = [row for game in games for row in count(user_id, game)]
        if _contents(stored) != _contents(true):
            totals.replace(stored, true)
            changed = True
    for game in scouting_by_game():
        changed |= recount(user_id, game)
    return changed


def rebuild_board(challenge: Challenge) -> bool:
    true, stored = _true_results(challenge), Result.objects.filter(challenge=challenge)
    differing = list({pk for pk, _ in _contents_by_id(true) ^ _contents_by_id(stored)})
    for start in range(0, len(differing), ROWS_AT_ONCE):
        _rebuild_results(challenge, differing[start : start + ROWS_AT_ONCE])
    if changed := _rebuild_tallies(challenge, has_changed=bool(differing)):
        relay.announce(topic_of(challenge.pk))
    return changed


def rebuild_site_tallies() -> bool:
    with one_moment():
        lacking = site_boards.tallied(in_chunks(PlayerTotal.objects.defer("histogram", "months")))
        lacking.update(site_boards.tallied(in_chunks(MonthTotal.objects.all())))
        sums = SiteTally.objects.values_list("figure", "sort_key").annotate(Sum("count"))
        lacking.subtract({(figure, sort_key): count for figure, sort_key, count in sums})
    tallies.change_site(lacking)
    return any(lacking.values())


def _true_results(challenge: Challenge, **among: Any) -> list[Result]:
    attempts = Attempt.objects.on_boards().filter(challenge=challenge, **among)
    return [result_of(attempt) for attempt in attempts.defer("log", "deck", "seed")]


@write_transaction()
def _rebuild_results(challenge: Challenge, ids: list[UUID]) -> None:
    """Looks again with the attempts locked, since a difference may be a game that just ended."""
    list(Attempt.objects.select_for_update(no_key=True).filter(pk__in=ids).values_list("pk"))
    Result.objects.filter(pk__in=ids).delete()
    Result.objects.bulk_create(_true_results(challenge, pk__in=ids))


@write_transaction()
def _rebuild_tallies(challenge: Challenge, *, has_changed: bool) -> bool:
    rows = Tally.objects.filter(challenge=challenge)
    results = Result.objects.filter(challenge=challenge).order_by()
    # With the board locked, nothing merges.
    board = Board.objects.select_for_update().filter(challenge=challenge).first()
    # One statement, so that a game which ends meanwhile is in both or in neither.
    counts = results.values_list("sort_key", "score").annotate(n=Count("pk"))
    listed = rows.values_list("sort_key", "score").annotate(n=-Sum("count"))
    lacking: Counter[tuple[int, int]] = Counter()
    for sort_key, score, count in counts.union(listed, all=True):
        lacking[sort_key, score] += count
    corrections = [
        Tally(challenge=challenge, sort_key=sort_key, score=score, count=count, pending=False)
        for (sort_key, score), count in lacking.items()
        if count
    ]
    Tally.objects.bulk_create(corrections)
    total = rows.filter(pending=False).aggregate(n=Sum("count", default=0))["n"]
    if not (has_changed or corrections or total != (board.total if board else 0)):
        return False
    version = (board.version if board else 0) + 1
    Board.objects.update_or_create(
        challenge=challenge, defaults={"version": version, "total": total}
    )
    return True


def _contents_by_id(rows: Iterable[Model]) -> set[tuple[Any, str]]:
    return {(row.pk, _content(row)) for row in rows}


def _contents(rows: Iterable[Model]) -> list[str]:
    return sorted(map(_content, rows))


def _content(row: Model) -> str:
    # PostgreSQL reorders the keys of a JSON object.
    return json.dumps(model_to_dict(row, exclude=["id"]), sort_keys=True, default=str)
