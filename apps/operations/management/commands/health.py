from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from apps.operations.health import report


class Command(BaseCommand):
    help = "Says which parts are working, and fails if one is not. Needs REDIS_URL."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("parts", nargs="*", help="the parts that matter; all by default")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Without REDIS_URL only the server knows. Ask it at /healthz.")
        parts = report()
        wanted = options["parts"] or list(parts)
        if not set(wanted) <= set(parts):
            raise CommandError(f"Choose from: {', '.join(parts)}.")
        for part in wanted:
            self.stdout.write(f"{part}: {'up' if parts[part] else 'down'}")
        if down := [part for part in wanted if not parts[part]]:
            raise CommandError(f"Not working: {', '.join(down)}.")
