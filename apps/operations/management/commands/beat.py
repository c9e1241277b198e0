from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from apps.core.queueing import enqueue
from apps.operations.tasks import sweep


class Command(BaseCommand):
    help = "Runs Celery's beat, which schedules the sweep. Needs REDIS_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Set REDIS_URL first. Without it, serve runs beat itself.")
        # Beat waits one period before its first run.
        enqueue(sweep)
        current_app.start(["--quiet", "beat"])
