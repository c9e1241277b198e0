"""Sends the posts that are due. Each waits for its chat on a thread, not in a worker's place."""

import logging
import time
from collections import Counter
from datetime import timedelta
from threading import Lock, Thread
from typing import Any

from django.db import connection

from apps.chats import wording
from apps.chats.models import Cause, Kind, Post, State
from apps.core import clock
from apps.core.monitoring.outages import DATABASE_OUTAGES
from apps.core.storage.database import write_transaction, write_turn

logger = logging.getLogger(__name__)

# Doubled after each failure, which makes about two hours in all.
FIRST_RETRY = timedelta(seconds=30)
MOST_TRIES = 9
# A post that is still being sent after this long has lost its worker.
LOST_AFTER = timedelta(minutes=5)
AT_ONCE_FOR_A_CHAT = 5
KEPT = timedelta(days=30)

# So that the threads hold one connection to the database between them.
_recording = Lock()


def send_due(wait_seconds: float) -> None:
    """Returns when all have been answered, or after that long. The rest go on by themselves."""
    threads, taken = [], Counter[int]()
    due = Post.objects.filter(due_at__lte=clock.now()).select_related("chat__league")
    for post in list(due.order_by("tries", "pk")):
        if taken[post.chat_id] < AT_ONCE_FOR_A_CHAT and (message := _claim(post)):
            taken[post.chat_id] += 1
            threads.append(Thread(target=_send, args=(post, message), name="post", daemon=True))
            threads[-1].start()
    deadline = time.monotonic() + wait_seconds
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))


def purge() -> None:
    old = Post.objects.filter(created_at__lt=clock.now() - KEPT, due_at=None)
    if old.exists():
        with write_transaction():
            old.delete()


def _claim(post: Post) -> wording.Message | None:
    """What to send, unless another worker has taken the post or there is nothing to send."""
    if post.stale_at <= clock.now():
        _change(post, state=State.FAILED, due_at=None, cause=post.cause or Cause.LATE)
        return None
    if not _change(
        post, state=State.SENDING, due_at=clock.now() + LOST_AFTER, tries=post.tries + 1
    ):
        return None
    try:
        message = wording.message_for(post)
    except DATABASE_OUTAGES:
        raise
    except Exception:
        logger.exception("Post %d could not be worded", post.pk)
        _note_failure(post, Cause.FAULT)
        return None
    if message is None:
        _change(post, state=State.EMPTY, due_at=None, cause="", status=None)
    return message


def _send(post: Post, message: wording.Message) -> None:
    from apps.chats import services

    failure = None
    try:
        services.send(post.chat.address, message)
    except services.Undelivered as undelivered:
        failure = undelivered
    except Exception as error:
        # Only its type, since its text might quote the address.
        logger.error("Apprise failed with %s", type(error).__name__)
        failure = services.Undelivered(Cause.FAULT)
    with _recording:
        try:
            if failure:
                logger.warning(
                    "Chat %d missed a post (try %d): %s", post.chat_id, post.tries, failure
                )
                _note_failure(post, failure.cause, failure.status)
            else:
                _change(post, state=State.SENT, due_at=None, cause="", status=None)
        finally:
            connection.close()


def _note_failure(post: Post, cause: Cause, status: int | None = None) -> None:
    retry_at = clock.now() + FIRST_RETRY * 2 ** (post.tries - 1)
    # Whoever asked for a test is waiting for its outcome.
    if post.kind == Kind.TEST or post.tries >= MOST_TRIES or retry_at >= post.stale_at:
        _change(post, state=State.FAILED, due_at=None, cause=cause, status=status)
    else:
        _change(post, state=State.WAITING, due_at=retry_at, cause=cause, status=status)


def _change(post: Post, **fields: Any) -> bool:
    """False if someone else has changed it since it was read."""
    with write_turn():
        is_changed = Post.objects.filter(pk=post.pk, due_at=post.due_at).update(**fields)
    vars(post).update(fields)
    return bool(is_changed)
