from typing import Any

from django.apps import AppConfig

from apps.core.queueing import backlog_grew, enqueue_once


class OperationsConfig(AppConfig):
    name = "apps.operations"

    def ready(self) -> None:
        backlog_grew.connect(_enqueue_backlog)


def _enqueue_backlog(**_: Any) -> None:
    from apps.operations.tasks import work_on_backlog

    enqueue_once(work_on_backlog)
