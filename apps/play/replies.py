"""What a client is told of an attempt, the same over HTTP and the socket."""

import time
from dataclasses import dataclass
from typing import Any

from apps.accounts.players import Player
from apps.core import limits
from apps.core.monitoring import metrics
from apps.core.refusals import RateLimited, Refusal
from apps.core.server import threads
from apps.play import group_commit, lookup, position_cache
from apps.play.appends import Append
from apps.play.batches import Batch
from apps.play.models import Attempt
from apps.play.moves import make_moves

_CONFIRMED = metrics.MOVES.labels("confirmed")


def attempt_document(attempt: Attempt) -> dict[str, Any]:
    playthrough = position_cache.playthrough_of(attempt)
    return {
        "id": str(attempt.pk),
        "mode": attempt.mode,
        "deal": attempt.deal,
        "game": attempt.game,
        "challenge": str(attempt.challenge_id) if attempt.challenge_id else None,
        "seq": attempt.seq,
        "moves": playthrough.move_count,
        "status": attempt.status,
        "over": attempt.over,
        "ending": attempt.ending,
        "view": playthrough.position.view(),
        "legal": [] if attempt.over else playthrough.legal(),
    }


@dataclass(frozen=True, slots=True)
class Reply:
    attempt: Attempt
    refusal: Refusal | None = None

    def document(self) -> dict[str, Any]:
        document = attempt_document(self.attempt)
        return self.refusal.document() | {"attempt": document} if self.refusal else document


def reply_to_moves(player: Player, last_seen: Attempt, body: bytes) -> Reply:
    """Raises only when the player has no attempt to be shown."""
    began = time.perf_counter()
    return _timed(_over_limit(player, last_seen) or _judge(player, last_seen, body), began)


async def reply_to_moves_async(player: Player, last_seen: Attempt, body: bytes) -> Reply:
    """The same on the event loop, where moves that are legal and end nothing need no thread."""
    began = time.perf_counter()
    reply = _over_limit(player, last_seen) or await _confirm_usual_moves(last_seen, body)
    if reply is None:
        reply = await threads.GAMES.run(_judge, player, last_seen, body)
    return _timed(reply, began)


def _over_limit(player: Player, last_seen: Attempt) -> Reply | None:
    try:
        limits.MOVES.spend(player.key)
    except RateLimited as refusal:
        return Reply(last_seen, refusal)
    return None


async def _confirm_usual_moves(last_seen: Attempt, body: bytes) -> Reply | None:
    try:
        append = Append.judge(last_seen, Batch.parse(body, last_seen.game))
    except Refusal:
        return None
    if append.playthrough.over or not await group_commit.store(append):
        return None
    return Reply(append.applied())


def _judge(player: Player, last_seen: Attempt, body: bytes) -> Reply:
    try:
        return Reply(make_moves(player, last_seen, Batch.parse(body, last_seen.game)))
    except Refusal as refusal:
        return Reply(lookup.owned(player, last_seen.pk), refusal)


def _timed(reply: Reply, began: float) -> Reply:
    metric = metrics.MOVES.labels(reply.refusal.code) if reply.refusal else _CONFIRMED
    metric.observe(time.perf_counter() - began)
    return reply
