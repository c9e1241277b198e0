from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from apps.solver.solve import warm_up


class Command(BaseCommand):
    help = "Runs a Celery worker. Needs REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="tasks to run at once")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Set REDIS_URL first. Without it, serve runs the worker itself.")
        # Before the fork, so that the children share one compilation.
        warm_up()
        concurrency = f"--concurrency={options['concurrency']}"
        current_app.start(
            ["--quiet", "worker", concurrency, "--without-mingle", "--without-gossip"]
        )
