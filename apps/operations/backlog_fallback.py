"""While the worker or beat is away, a web process works on the backlog, so boards stay right."""

import logging
import time
from threading import Thread

from django.db import connection

from apps.operations import backlog, heartbeats

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 15


def start() -> None:
    Thread(target=_watch, name="backlog", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            while _is_needed() and not backlog.work(LOOK_EVERY_SECONDS):
                pass
        except Exception as error:
            logger.error("The backlog must wait: %r", error)
        finally:
            connection.close()


def _is_needed() -> bool:
    return not all(map(heartbeats.is_alive, ("worker", "beat")))
