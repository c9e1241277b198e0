import logging
import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

SERVICES = {"serve", "worker", "beat"}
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
    execute_from_command_line()
