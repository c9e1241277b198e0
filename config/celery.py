from typing import Any

from celery import Celery
from celery.signals import task_postrun
from django.conf import settings
from django.db import connections

# Celery's own Django support would put the current folder first on the import path.
app = Celery("daily_summit", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(lambda: settings.INSTALLED_APPS)
# Otherwise `shared_task` finds this app only on the thread that imported it.
app.set_default()


@task_postrun.connect
def release_connections(*, task: Any, **_: Any) -> None:
    """Or a connection that broke during one task would fail all the rest."""
    if not task.request.is_eager:
        connections.close_all()
