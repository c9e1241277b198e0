"""Turns the site's own failure into a refusal, and logs the cause that the caller is not told."""

import logging
import time

from django.db import InterfaceError, InternalError, OperationalError
from django.utils.translation import gettext as _

from apps.core.refusals import Unavailable

logger = logging.getLogger(__name__)

# PostgreSQL reports a read-only database as an internal error.
DATABASE_OUTAGES = (OperationalError, InterfaceError, InternalError)
FULL_DISK_REMEMBERED_SECONDS = 30

_disk_full_at = float("-inf")


def database_refusal(error: Exception) -> Unavailable:
    global _disk_full_at
    logger.error("The database failed: %s: %s", type(error).__name__, " ".join(str(error).split()))
    codes = {getattr(error.__cause__, name, None) for name in ("sqlstate", "sqlite_errorname")}
    if codes & {"53100", "SQLITE_FULL"}:
        _disk_full_at = time.monotonic()
    return Unavailable(_("The server cannot do that just now. Try again."))


def busy_refusal(cause: str) -> Unavailable:
    logger.warning("The site is too busy: %s", cause)
    return Unavailable(_("The site is very busy just now. Try again in a moment."), retry_after=3)


def disk_was_just_full() -> bool:
    """A small write can still fit where a game's did not, so health asks this too."""
    return time.monotonic() - _disk_full_at < FULL_DISK_REMEMBERED_SECONDS
