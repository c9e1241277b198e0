import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from apps.operations.backups import snapshot


class Command(BaseCommand):
    help = "Copies the SQLite database to a new file. The site can stay up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("Back PostgreSQL up with: pg_dump --format=custom DATABASE_URL")
        database, file = Path(connection.settings_dict["NAME"]), options["file"]
        try:
            snapshot(database, file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot copy {database} to {file}: {error}") from None
        self.stdout.write(f"Wrote {file}. It holds secret seeds and password hashes.")
