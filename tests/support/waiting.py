import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def eventually(condition, seconds=60, *, describe=None):
    """The first true value of `condition()`. If none comes, the failure quotes `describe()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, (
            f"Still not true after {seconds} s: {describe() if describe else condition}"
        )
        time.sleep(0.05)
    return value


def at_once(*calls):
    """Releases the calls together, each on its own thread and connection; returns their results."""
    from django.db import connection

    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
