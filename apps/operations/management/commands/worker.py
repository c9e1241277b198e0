from typing import Any

from celery import current_app
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from apps.operations import system
from apps.solver.solve import warm_up


class Command(BaseCommand):
    help = "Runs a Celery worker. Needs REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="tasks to run at once")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Set REDIS_URL first. Without it, serve runs the worker itself.")
        # Before the children start, so that they share one compilation.
        warm_up()
        pool = [f"--pool={system.worker_pool()}", f"--concurrency={options['concurrency']}"]
        current_app.start(["--quiet", "worker", *pool, "--without-mingle", "--without-gossip"])
