import logging
from typing import Any

from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def enqueue(task: Any, *args: Any) -> None:
    """Sends a task after the commit. What is owed is in the database, and is asked for again."""

    def send() -> None:
        try:
            task.delay(*args)
        except OperationalError as error:
            logger.warning("The broker is away; %s must wait: %s", task.name, error)

    transaction.on_commit(send)
