"""Reads a challenge's leaderboard, for the page, the API and the socket alike."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypedDict
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from apps.challenges.models import Challenge, where_sealed
from apps.core.refusals import NotFound
from apps.core.storage.database import any_row
from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.play.endings import expire_if_few
from apps.standings.arithmetic import Ranking, shared_ranks
from apps.standings.models import Result, Tally
from apps.standings.places import Place, place_of
from apps.standings.replacements import is_replaced
from apps.standings.tallies import board_total, board_version, tie_at

PAGE_SIZE = 50


class Entry(TypedDict):
    rank: int
    player: str
    is_bot: bool
    score: int
    moves: int
    won: bool
    attempt: str | None


class _Row(NamedTuple):
    sort_key: int
    attempt_id: UUID
    user__username: str
    user__is_bot: bool
    score: int
    moves: int
    won: bool


def as_sent(entry: Entry) -> dict[str, Any]:
    """`is_bot` goes only where it is true, since a board reaches every viewer uncompressed."""
    sent = dict(entry)
    if not entry["is_bot"]:
        del sent["is_bot"]
    return sent


def topic_of(challenge_id: UUID) -> str:
    return f"board:{challenge_id}"


def shown_version(stored: int, *, sealed: bool, voided: bool, replaced: bool) -> int:
    """Sealing, voiding and replacing change what a board shows, so each counts as a change."""
    return int(stored) + sealed + voided + replaced


def version_of(challenge_id: UUID) -> int:
    """A `Leaderboard`'s version, in one query unless voided, since watched boards are polled."""
    for version, is_sealed, is_voided in _version(challenge_id):
        replaced = is_voided and is_replaced(Challenge.objects.find(challenge_id))
        return shown_version(version, sealed=is_sealed, voided=is_voided, replaced=replaced)
    raise NotFound(_("There is no such challenge."))


class Leaderboard:
    """A void empties the board at once, however long its results take to withdraw."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self.sealed = challenge.sealed
        # False for a while after sealing, when the worker has many unfinished games to end.
        self.is_complete = not self.sealed or challenge.voided or expire_if_few([challenge.pk])
        # Read before the entries, so that they are never older than the version says.
        [(version, total)] = _size(challenge.pk) or [(0, 0)]
        self.void = {"voided": challenge.voided, "replaced": is_replaced(challenge)}
        self.version = shown_version(version, sealed=self.sealed, **self.void)
        self.total = 0 if challenge.voided else total

    @property
    def results(self) -> QuerySet[Result]:
        return self._of_this_board(Result.objects.all())

    @property
    def tallies(self) -> QuerySet[Tally]:
        return self._of_this_board(Tally.objects.all())

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))

    def document(self, page: int = 1) -> dict[str, Any]:
        return {
            "version": self.version,
            "total": self.total,
            "entries": [as_sent(entry) for entry in self.entries(page)],
            "spread": self._bands((score, count) for _, score, count in self._counts),
            **self.void,
        }

    def entries(self, page: int = 1) -> list[Entry]:
        if page > self.pages or self.challenge.voided:
            return []
        if page == 1:
            return self._entries(_leaders(self.challenge.pk))
        skipped = (page - 1) * PAGE_SIZE
        sort_key, ahead = tie_at(self.tallies, skipped)
        results = self.results if sort_key is None else self.results.filter(sort_key__lte=sort_key)
        ids = results.values("pk")[skipped - ahead : skipped - ahead + PAGE_SIZE]
        return self.ranked(Result.objects.filter(pk__in=ids), ahead + 1, skipped)

    def ranked(
        self, results: QuerySet[Result], first_rank: int = 1, skipped: int = 0
    ) -> list[Entry]:
        # Sorted here, or the database might walk the whole board to find these few in order.
        rows = results.order_by().values_list("finished_at", *_Row._fields)
        in_order = sorted(rows, key=lambda row: (-row[1], row))
        return self._entries((row[1:] for row in in_order), first_rank, skipped)

    def place_of(self, user_id: int | None) -> Place | None:
        return place_of(user_id, self.challenge)

    def entry_at(self, place: Place) -> Entry:
        return self._entry(place.rank, place.player, place.is_bot, place)

    def page_of(self, user_id: int | None) -> int | None:
        mine = any_row(self.results.filter(user_id=user_id)) if user_id else None
        if mine is None:
            return None
        better = self.tallies.filter(sort_key__gt=mine.sort_key).aggregate(
            n=Sum("count", default=0)
        )
        earlier = Q(finished_at__lt=mine.finished_at) | Q(
            finished_at=mine.finished_at, pk__lt=mine.pk
        )
        ahead: int = better["n"] + self.results.filter(earlier, sort_key=mine.sort_key).count()
        return ahead // PAGE_SIZE + 1

    def spread(self) -> dict[int, int]:
        """How many results fall in each band of scores, by the band's lowest score."""
        return self._bands(() if self.challenge.voided else _counts_by_score(self.challenge.pk))

    def ranking(self) -> Ranking:
        return Ranking({sort_key: count for sort_key, _, count in self._counts if count})

    @cached_property
    def _counts(self) -> list[tuple[int, int, int]]:
        """Each sort key with its score and count. A broadcast's ranks and spread share them."""
        return _counts_by_sort_key(self.challenge.pk) if self.total else []

    def _bands(self, counts_by_score: Iterable[tuple[int, int]]) -> dict[int, int]:
        game, bands = GAMES[self.challenge.game], Counter[int]()
        for score, count in counts_by_score:
            bands[game.band(score)] += count
        return dict(sorted((+bands).items()))

    def _of_this_board(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.none() if self.challenge.voided else rows.filter(challenge=self.challenge)

    def _entries(self, rows: Iterable[Any], first_rank: int = 1, skipped: int = 0) -> list[Entry]:
        rows = [_Row(*row) for row in rows]
        ranks = shared_ranks((row.sort_key for row in rows), first_rank=first_rank, skipped=skipped)
        return [
            self._entry(rank, row.user__username, row.user__is_bot, row)
            for row, rank in zip(rows, ranks, strict=True)
        ]

    def _entry(self, rank: int, player: str, is_bot: bool, row: _Row | Place) -> Entry:
        return {
            "rank": rank,
            "player": player,
            "is_bot": is_bot,
            "score": row.score,
            "moves": row.moves,
            "won": row.won,
            "attempt": str(row.attempt_id) if self.sealed else None,
        }


@prepared
def _size(challenge_id: UUID) -> QuerySet[Any, Any]:
    board = OuterRef("pk")
    return Challenge.objects.filter(pk=challenge_id).values_list(
        board_version(board), board_total(board)
    )


@prepared
def _version(challenge_id: UUID) -> QuerySet[Any, Any]:
    states = where_sealed(), Q(voided_at__isnull=False)
    return (
        Challenge.objects.visible()
        .filter(pk=challenge_id)
        .values_list(
            board_version(OuterRef("pk")),
            *(ExpressionWrapper(each, BooleanField()) for each in states),
        )
    )


@prepared
def _leaders(challenge_id: UUID) -> QuerySet[Any, Any]:
    return Result.objects.filter(challenge=challenge_id).values_list(*_Row._fields)[:PAGE_SIZE]


@prepared
def _counts_by_score(challenge_id: UUID) -> QuerySet[Any, Any]:
    return Tally.objects.filter(challenge=challenge_id).values_list("score").annotate(Sum("count"))


@prepared
def _counts_by_sort_key(challenge_id: UUID) -> QuerySet[Any, Any]:
    tallies = Tally.objects.filter(challenge=challenge_id)
    return tallies.values_list("sort_key", "score").annotate(Sum("count"))
