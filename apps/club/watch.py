"""Keeps each process's `core.brand` the same as the database's."""

import logging
import time
from threading import Lock, Thread
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import QuerySet

from apps.club.models import Club
from apps.core import brand
from apps.core.storage.prepared import prepared

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 3

# Or a reading from before a change could be adopted after it.
_reading = Lock()


def refresh() -> None:
    with _reading:
        stored = next(iter(_stored()), ())
        brand.adopt(brand.Brand(*stored))


@prepared
def _stored() -> QuerySet[Club, tuple[Any, ...]]:
    return Club.objects.values_list(*brand.Brand._fields)


def try_refresh() -> None:
    """What was last read stays. An outage is reported by the work that it stops."""
    try:
        refresh()
    except DatabaseError as error:
        logger.debug("The site's name could not be read: %r", error)
        connection.close()


def start() -> None:
    """For a web process. A worker looks before each task instead."""
    try_refresh()
    connection.close()
    Thread(target=_watch, name="brand", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try_refresh()
