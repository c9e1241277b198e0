"""Judges and stores a batch, whatever has become of its attempt meanwhile."""

from contextlib import suppress

from apps.accounts.players import Player
from apps.core.monitoring.outages import busy_refusal
from apps.core.refusals import Refusal
from apps.core.storage.database import write_transaction
from apps.play import endings, lookup
from apps.play.appends import Append
from apps.play.batches import Batch
from apps.play.models import Attempt


def make_moves(player: Player, last_seen: Attempt, batch: Batch) -> Attempt:
    """Returns the attempt after the commit. `last_seen` is the player's, and may be out of date."""
    with suppress(Refusal):
        if attempt := _store(Append.judge(last_seen, batch)):
            return attempt

    # Only the attempt as it stands now can justify a refusal. A second look follows a lost race.
    for _ in range(2):
        current = lookup.owned(player, last_seen.pk)
        if batch.already_applied(current.entries):
            return current
        if attempt := _store(Append.judge(current, batch)):
            return attempt
    raise busy_refusal("an attempt kept changing under a move")


def _store(append: Append) -> Attempt | None:
    """None if the stored attempt is no longer the one that the batch was judged against."""
    if not append.playthrough.over:
        return append.applied() if append.write() else None
    with write_transaction():
        return endings.finish(append.attempt.pk) if append.write() else None
