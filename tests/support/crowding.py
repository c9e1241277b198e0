import asyncio
from contextlib import contextmanager
from threading import Barrier, Event

from apps.core.relay import relay


@contextmanager
def occupied(*pools):
    """Takes every thread of these pools of the real server, as slow requests would."""
    places = [pool for pool in pools for _ in range(pool.threads)]
    all_taken, released = Barrier(len(places) + 1), Event()

    def hold():
        all_taken.wait(30)
        released.wait(60)

    holders = [asyncio.run_coroutine_threadsafe(pool.run(hold), relay.loop) for pool in places]
    try:
        all_taken.wait(30)
        yield
    finally:
        released.set()
        for holder in holders:
            holder.result(30)
