import logging
import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

SERVICES = {"serve", "worker", "beat"}
MIGRATING = {"migrate", "serve", "restore"}
INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    if SERVICES.intersection(sys.argv[1:2]):
        # Once running, each handles Ctrl+C itself. Until then there is nothing to tidy, and a
        # KeyboardInterrupt inside Numba's compiler would be printed and then ignored.
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        _run_command()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run_command() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        import config.settings  # noqa: F401  Django would bury a bad setting under a traceback.
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    logging.captureWarnings(True)
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError):
        if _only_lacks_migrations():
            sys.exit("The database is not set up for this version. Run: daily-summit migrate")
        raise


def _only_lacks_migrations() -> bool:
    from apps.core.storage.database import lacks_migrations

    try:
        return not MIGRATING.intersection(sys.argv[1:2]) and lacks_migrations()
    except OperationalError:
        return False
