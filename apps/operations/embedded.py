"""Real Celery workers and beat, as threads of the web process, on the in-memory broker."""

from threading import Thread

from celery import Celery, current_app
from celery.beat import Service
from celery.worker import WorkController

from apps.operations import tasks

# A worker does one task at a time. Apart, a hint or a race waits for no review, and none for mail.
WORKERS = (("hints",), ("upkeep", "staff", "players"), ("deals",), ("mail",), ("chats",))


def start_workers() -> list[Thread]:
    threads = [
        Thread(target=_worker_for(queues).start, name="worker", daemon=True) for queues in WORKERS
    ]
    for thread in threads:
        thread.start()
    return threads


def start_beat() -> None:
    beat = Service(current_app, scheduler_cls=current_app.conf.beat_scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
    # Beat waits one period before its first run.
    tasks.sweep.delay()


def _worker_for(queues: tuple[str, ...]) -> WorkController:
    # Celery keeps the choice of queues on the app, so each worker needs its own.
    app = Celery(current_app.main, set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return WorkController(
        app=app,
        hostname=f"{queues[0]}@embedded",
        queues=list(queues),
        pool="solo",
        concurrency=1,
        # Celery has one event loop for the whole process.
        use_eventloop=False,
        without_mingle=True,
        without_gossip=True,
        # Health takes any heartbeat for all of them, so one is enough.
        without_heartbeat="upkeep" not in queues,
    )
