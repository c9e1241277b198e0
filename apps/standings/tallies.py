"""Counts that any number of games can change at once.

A change is a new, pending row, so no writer waits for another. A count is the sum of its rows.
Now and then a merge replaces rows by their sum, which keeps them few and changes no count.
"""

from collections import Counter
from collections.abc import Mapping
from random import random
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import BigIntegerField, F, Func, OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from apps.core.storage import saving
from apps.core.storage.database import any_row, write_transaction
from apps.standings.models import Board, SiteTally, Tally

# The share of changes that go on to merge. So rows stay few even while the worker is away.
MERGE_CHANCE = 1 / 64
MERGED_AT_ONCE = 200


def board_version(challenge: OuterRef) -> Combinable:
    """An expression, so that one statement reads both parts and no merge falls between them."""
    merged = sum_of(Board.objects.filter(challenge=challenge), "version")
    return merged + sum_of(Tally.objects.filter(challenge=challenge, pending=True), Value(1))


def board_total(challenge: OuterRef) -> Combinable:
    merged = sum_of(Board.objects.filter(challenge=challenge), "total")
    return merged + sum_of(Tally.objects.filter(challenge=challenge, pending=True), "count")


def sum_of(rows: QuerySet[Any], amount: str | Value) -> Combinable:
    total = rows.values(sum=Func(amount, function="SUM", output_field=BigIntegerField()))
    return Coalesce(Subquery(total), 0, output_field=BigIntegerField())


def change_boards(changes: list[Tally]) -> None:
    saving.insert(changes)
    if changes and random() < MERGE_CHANCE:
        transaction.on_commit(lambda: merge_board(changes[0].challenge_id), robust=True)


def change_site(changes: Mapping[tuple[str, int], int]) -> None:
    """By figure and sort key."""
    rows = [
        SiteTally(figure=f, sort_key=sort_key, count=n) for (f, sort_key), n in changes.items() if n
    ]
    saving.insert(rows)
    for figure in {row.figure for row in rows}:
        if random() < MERGE_CHANCE:
            transaction.on_commit(lambda f=figure: merge_figure(f), robust=True)  # type: ignore[misc]


def merge_board(challenge_id: UUID) -> None:
    Board.objects.get_or_create(challenge_id=challenge_id)
    with write_transaction():
        board = Board.objects.filter(pk=challenge_id)
        if any_row(board.select_for_update(skip_locked=True)):
            merged = _merge(Tally, "sort_key", "score", challenge_id=challenge_id)
            board.update(version=F("version") + len(merged), total=F("total") + sum(merged))


@write_transaction()
def merge_figure(figure: str) -> None:
    _merge(SiteTally, "sort_key", figure=figure)


def _merge(model: type[Tally | SiteTally], *keys: str, **owner: Any) -> list[int]:
    """Returns the counts that were pending. Rows that another merge holds are left to it."""
    own = model.objects.filter(**owner)
    changed = own.filter(sort_key__in=own.filter(pending=True).values("sort_key")[:MERGED_AT_ONCE])
    locked = changed.select_for_update(skip_locked=True)
    rows = list(locked.values_list("pk", "pending", "count", *keys))
    sums: Counter[tuple[int, ...]] = Counter()
    for _, _, count, *key in rows:
        sums[tuple(key)] += count
    model.objects.filter(pk__in=[pk for pk, *_ in rows]).delete()
    model.objects.bulk_create(
        model(**owner, **dict(zip(keys, key, strict=True)), count=count, pending=False)  # type: ignore[misc]
        for key, count in sums.items()
        if count
    )
    return [count for _, pending, count, *_ in rows if pending]


def tie_at(tallies: QuerySet[Any], skipped: int) -> tuple[int | None, int]:
    """The sort key of the place after so many, and how many are better. A page starts there."""
    ahead, counts = 0, tallies.values_list("sort_key").annotate(Sum("count")).order_by("-sort_key")
    for sort_key, count in counts if skipped else ():
        if ahead + count > skipped:
            return sort_key, ahead
        ahead += count
    return None, 0
