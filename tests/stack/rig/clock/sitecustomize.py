"""On PYTHONPATH, this keeps a process's clock shifted by the seconds in the file CLOCK_SHIFT."""

import os
import time
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

import time_machine

file = Path(os.environ["CLOCK_SHIFT"])
shift = float(file.read_text())
clock = time_machine.travel(time.time() + shift).start()
# It starts to tick at the first look.
datetime.now(UTC)


def follow():
    global shift
    while True:
        time.sleep(0.1)
        if (wanted := float(file.read_text())) != shift:
            clock.shift(wanted - shift)
            shift = wanted


def start_following():
    Thread(target=follow, daemon=True).start()


start_following()
# Celery runs its tasks in forked processes, which inherit no thread.
os.register_at_fork(after_in_child=start_following)
