from typing import Any

import django
from celery import Celery
from celery.signals import import_modules, task_prerun
from django.apps import apps
from django.conf import settings

from apps.core.storage.database import drop_dead_connection

# Celery's own Django support would put the current folder first on the import path.
app = Celery("daily_summit", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(lambda: settings.INSTALLED_APPS)
# A spawned child must load Django before it reports, and Celery would wait only four seconds.
app.conf.worker_proc_alive_timeout = 60
# Otherwise `shared_task` finds this app only on the thread that imported it.
app.set_default()


@import_modules.connect
def load_django(**_: Any) -> None:
    """A worker's child that was spawned, and not forked, starts with nothing loaded."""
    if not apps.ready:
        django.setup()


@task_prerun.connect
def check_connection(*, task: Any, **_: Any) -> None:
    """Or a connection that broke during one task would fail all the rest."""
    if not task.request.is_eager:
        drop_dead_connection()


@task_prerun.connect
def read_brand(*, task: Any, **_: Any) -> None:
    from apps.club import watch

    if not task.request.is_eager:
        watch.try_refresh()
