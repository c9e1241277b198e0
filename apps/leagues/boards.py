"""A league's boards are the site's, narrowed to its members and ranked again."""

import unicodedata
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from apps.challenges.models import Challenge
from apps.core.relay import relay
from apps.core.storage.prepared import prepared
from apps.leagues.models import League, Membership, leagues_showing
from apps.play.models import Attempt
from apps.standings import site_boards
from apps.standings.boards import Leaderboard, shown_version
from apps.standings.replacements import is_replaced
from apps.standings.results import lock_player


def topic_of(league_id: UUID) -> str:
    return f"league:{league_id}"


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that puts Émile among the Es, which SQLite cannot."""
    return unicodedata.normalize("NFKD", name).casefold(), name


def leagues_of(user_id: int | None) -> list[tuple[UUID, str]]:
    """The id and name of each, by name."""
    return (
        sorted(_named(user_id), key=lambda each: (alphabetical(each[1]), each)) if user_id else []
    )


@prepared
def _named(user_id: int) -> QuerySet[Membership, tuple[UUID, str]]:
    return Membership.objects.filter(user=user_id).order_by().values_list("league", "league__name")


def version_of(league: League, challenge: Challenge) -> int:
    sealed, voided, replaced = challenge.sealed, challenge.voided, is_replaced(challenge)
    return shown_version(league.version, sealed=sealed, voided=voided, replaced=replaced)


def board_document(league: League, challenge: Challenge) -> dict[str, Any]:
    board = Leaderboard(challenge)
    entries = board.ranked(board.results.filter(user__in=_member_ids(league)))
    version = shown_version(league.version, sealed=board.sealed, **board.void)
    return {"version": version, "total": len(entries), "entries": entries, **board.void}


def month_rows(league: League, game: str, month: date) -> list[site_boards.Row]:
    return site_boards.month_totals(game, month).among(_member_ids(league))


def _member_ids(league: League) -> list[int]:
    return list(league.memberships.values_list("user", flat=True))


def note_results(*, user_id: int, attempts: list[Attempt], **_: Any) -> None:
    if any(attempt.mode_rules.on_board for attempt in attempts):
        mark_leagues_changed(user_id)


def mark_leagues_changed(user_id: int, **_: Any) -> None:
    """Locks the player and then the leagues by id, as every writer does, so none deadlock."""
    if league_ids := leagues_showing(user_id):
        lock_player(user_id)
        for league_id in league_ids:
            mark_changed(league_id)


def mark_changed(league_id: UUID) -> None:
    """Also locks the league, until the transaction ends."""
    League.objects.filter(pk=league_id).update(version=F("version") + 1)
    relay.announce(topic_of(league_id))
