"""Hands work to Celery. What is owed is in the database, so a lost task is only asked for again."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.dispatch import Signal
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

# After this long, a task of `enqueue_once` that has not finished is taken to be lost.
LOST_AFTER_SECONDS = 60

# Sent by whatever leaves work for the backlog, which then need not wait for the next sweep.
backlog_grew = Signal()


def enqueue(task: Any, *args: Any, **options: Any) -> None:
    """Sends a task after the commit. The options are Celery's."""
    transaction.on_commit(lambda: _send(task, args, options))


def enqueue_once(task: Any) -> None:
    """Sends a task that works through a backlog, unless it is queued or running already.

    So it takes one of the worker's places at most. The task runs within `running_alone`.
    """
    transaction.on_commit(lambda: send_once(task))


def send_once(task: Any) -> None:
    """The same, without waiting for a commit."""
    if cache.add(_key(task), True, LOST_AFTER_SECONDS) and not _send(task, (), {}):
        cache.delete(_key(task))


@contextmanager
def running_alone(task: Any) -> Iterator[None]:
    cache.set(_key(task), True, LOST_AFTER_SECONDS)
    try:
        yield
    finally:
        cache.delete(_key(task))


def _key(task: Any) -> str:
    return f"running_alone:{task.name}"


def _send(task: Any, args: tuple[Any, ...], options: dict[str, Any]) -> bool:
    try:
        task.apply_async(args, **options)
    except OperationalError as error:
        logger.warning("The broker is away; %s must wait: %s", task.name, error)
        return False
    return True
