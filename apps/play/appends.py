"""A batch that the rules accept, and the one conditional UPDATE that adds it to a log."""

from collections.abc import Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db import connections
from django.utils.translation import gettext as _

from apps.core import clock
from apps.core.refusals import Finished, Stale
from apps.core.storage.database import write_often, write_transaction, write_turn
from apps.engine.playthrough import Playthrough
from apps.play import position_cache
from apps.play.batches import Batch
from apps.play.models import Attempt

# Plain SQL, since building this with the ORM costs more than the rest of a move together.
# Whatever could have changed since the attempt was read is a condition, so no lock is held.
_APPEND = """
    UPDATE play_attempt SET log = log || %s, seq = %s, moved_at = %s
    WHERE id = %s AND seq = %s AND ended_at IS NULL
"""
_AND_GUEST_OWNS = " AND user_id IS NULL"
_AND_USER_ACTIVE = " AND (SELECT is_active FROM accounts_user WHERE id = user_id)"
# A deadline follows from the last move, for which `seq` vouches, or from these.
_AND_CHALLENGE_UNCHANGED = """ AND (
    SELECT closes_at = %s AND (voided_at IS NULL) = %s
    FROM challenges_challenge WHERE id = challenge_id
)"""
_AND_ROUND_UNCHANGED = " AND round_ends_at = %s"
# Otherwise one locked game would hold up all that are written with it.
_AND_NOT_LOCKED = """ AND id = (
    SELECT id FROM play_attempt WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED
)"""

Params = list[int | str | None]


@dataclass(frozen=True, slots=True)
class Append:
    attempt: Attempt
    text: str
    playthrough: Playthrough
    at: datetime

    @classmethod
    def judge(cls, attempt: Attempt, batch: Batch) -> Self:
        """Needs no database, if the attempt came with its challenge."""
        now = clock.now()
        if attempt.over or attempt.is_overdue:
            raise Finished(_("This attempt has ended."))
        if batch.seq != attempt.seq:
            raise Stale(
                _("This attempt is at seq %(seq)d. It has moved on somewhere else.")
                % {"seq": attempt.seq}
            )
        playthrough = batch.apply(position_cache.playthrough_of(attempt))
        text = " " * bool(attempt.seq) + " ".join(batch.moves)
        return cls(attempt, text, playthrough, now)

    def write(self) -> bool:
        """False if the stored attempt is no longer the one that was judged."""
        with write_turn():
            return bool(write_often(*self.statement()))

    def applied(self) -> Attempt:
        """The attempt, brought up to date once the write has been committed."""
        attempt = self.attempt
        attempt.log += self.text
        attempt.seq, attempt.moved_at = self.playthrough.seq, self.at
        attempt.playthrough = self.playthrough
        return attempt

    def statement(self, *, unless_locked: bool = False) -> tuple[str, Params]:
        attempt, stored = self.attempt, connections["default"].ops.adapt_datetimefield_value
        sql = _APPEND + (_AND_USER_ACTIVE if attempt.user_id else _AND_GUEST_OWNS)
        params: Params = [self.text, self.playthrough.seq, stored(self.at)]
        params += [attempt.pk.hex, attempt.seq]
        if challenge := attempt.challenge:
            sql += _AND_CHALLENGE_UNCHANGED
            params += [stored(challenge.closes_at), not challenge.voided]
        if attempt.round_ends_at:
            sql += _AND_ROUND_UNCHANGED
            params += [stored(attempt.round_ends_at)]
        return (
            (sql + _AND_NOT_LOCKED, [*params, attempt.pk.hex]) if unless_locked else (sql, params)
        )


def write_together(appends: Sequence[Append]) -> list[bool]:
    """Writes to many logs with one commit. None of these may end its game."""
    database, is_one = connections["default"], len(appends) == 1
    if database.vendor == "sqlite":
        with nullcontext() if is_one else write_transaction():
            return [append.write() for append in appends]
    statements = [append.statement(unless_locked=True) for append in appends]
    if is_one:
        return [bool(write_often(*statements[0]))]
    with ExitStack() as stack:
        cursors = [stack.enter_context(database.cursor()) for _append in appends]
        # A pipeline is one transaction, and one round trip.
        with database.connection.pipeline():
            for cursor, statement in zip(cursors, statements, strict=True):
                cursor.execute(*statement)
        return [bool(cursor.rowcount) for cursor in cursors]
