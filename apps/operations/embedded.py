"""A real Celery worker and beat, as threads of the web process, on the in-memory broker."""

from threading import Thread

from celery import current_app
from celery.beat import Service
from celery.worker import WorkController

from apps.operations import tasks


def start_worker() -> Thread:
    worker = WorkController(
        app=current_app._get_current_object(),  # type: ignore[attr-defined]
        pool="solo",
        concurrency=1,
        without_mingle=True,
        without_gossip=True,
    )
    thread = Thread(target=worker.start, name="worker", daemon=True)
    thread.start()
    return thread


def start_beat() -> None:
    beat = Service(current_app, scheduler_cls=current_app.conf.beat_scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
    # Beat waits one period before its first run.
    tasks.sweep.delay()
