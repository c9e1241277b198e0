import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from apps.core.refusals import Refusal
from apps.operations import backups


class Command(BaseCommand):
    help = "Fills an empty database, SQLite or PostgreSQL, from a SQLite file or a backup of one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = backups.restore(options["file"])
        except Refusal as refusal:
            raise CommandError(refusal) from None
        except (sqlite3.Error, DatabaseError) as error:
            raise CommandError(f"Nothing was restored from {options['file']}: {error}") from None
        self.stdout.write(f"Restored {rows:,} rows.")
        if not backups.sessions_fit_secret_key():
            self.stderr.write(
                "These sessions were signed with another key, so everyone is signed out. To keep "
                "them, set DAILY_SUMMIT_SECRET_KEY to what is in the old folder's secret-key file."
            )
