"""The one way in which moves reach a log, from HTTP, the socket and the demo alike."""

from contextlib import nullcontext, suppress
from datetime import datetime
from threading import Lock

from django.db import connection, transaction

from apps.accounts.players import Player
from apps.challenges.models import GRACE
from apps.core import clock
from apps.core.refusals import Finished, Refusal, Stale, Unavailable
from apps.play import endings, lookup, recall
from apps.play.batches import Batch
from apps.play.models import PATIENCE, Attempt, Mode

# Plain SQL, since building this with the ORM costs more than the rest of a move together.
# Whatever could have changed since the attempt was read is a condition, so no lock is held.
_APPEND = """
    UPDATE play_attempt SET log = log || %s, seq = %s, moved_at = %s
    WHERE id = %s AND seq = %s AND ended_at IS NULL
"""
_AND_GUEST_OWNS = " AND user_id IS NULL"
_AND_USER_ACTIVE = " AND (SELECT is_active FROM accounts_user WHERE id = user_id)"
_AND_NOT_LEFT = " AND moved_at > %s"
_AND_CHALLENGE_LIVE = """ AND (
    SELECT voided_at IS NULL AND closes_at > %s FROM challenges_challenge WHERE id = challenge_id
)"""

# SQLite has its waiting writers sleep and try again, for longer each time. A queue is quicker.
_sqlite_turn = Lock()


def make_moves(player: Player, last_seen: Attempt, batch: Batch) -> Attempt:
    """Returns the attempt after the commit. `last_seen` is the player's, and may be out of date."""
    with suppress(Refusal):
        if attempt := _append(last_seen, batch):
            return attempt

    # Only the attempt as it stands now can justify a refusal. A second look follows a lost race.
    for _ in range(2):
        current = lookup.owned(player, last_seen.pk)
        if batch.stands_in(current.entries):
            return current
        if attempt := _append(current, batch):
            return attempt
    raise Unavailable


def _append(attempt: Attempt, batch: Batch) -> Attempt | None:
    """None if the stored attempt is no longer the one that the batch was judged against."""
    if attempt.over:
        raise Finished("This attempt has ended.")
    if batch.seq != attempt.seq:
        raise Stale(f"This attempt is at seq {attempt.seq}. It has moved on somewhere else.")
    playthrough = batch.apply(recall.playthrough_of(attempt))
    text, now = " " * bool(attempt.seq) + " ".join(batch.moves), clock.now()

    if playthrough.over:
        with transaction.atomic():
            written = _write(attempt, text, playthrough.seq, now)
            return endings.finish(attempt.pk) if written else None
    if not _write(attempt, text, playthrough.seq, now):
        return None
    attempt.log += text
    attempt.seq, attempt.moved_at, attempt.playthrough = playthrough.seq, now, playthrough
    return attempt


def _write(attempt: Attempt, text: str, seq: int, now: datetime) -> bool:
    stored_time = connection.ops.adapt_datetimefield_value
    sql = _APPEND + (_AND_USER_ACTIVE if attempt.user_id else _AND_GUEST_OWNS)
    params: list[int | str | None] = [text, seq, stored_time(now), attempt.pk.hex, attempt.seq]
    if attempt.mode == Mode.RANKED:
        sql += _AND_CHALLENGE_LIVE
        params.append(stored_time(now - GRACE))
    elif attempt.mode == Mode.FREE:
        sql += _AND_NOT_LEFT
        params.append(stored_time(now - PATIENCE))
    # A transaction already has SQLite's own lock, and the head of the queue is waiting for it.
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_turn if must_queue else nullcontext(), connection.cursor() as cursor:
        cursor.execute(sql, params)
        return bool(cursor.rowcount)
