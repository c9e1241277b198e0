"""Writes many rows quickly to either database, with foreign keys unchecked."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

BATCH = 20_000


class Loader:
    def __init__(self, database: Any) -> None:
        self.database, self.is_sqlite = database, isinstance(database, sqlite3.Connection)
        self.waiting: dict[str, list[Mapping[str, object]]] = defaultdict(list)
        if self.is_sqlite:
            database.execute("PRAGMA cache_size = -500000")
        else:
            database.execute("SET session_replication_role = replica; SET TIME ZONE 'UTC'")

    def add(self, table: str, row: Mapping[str, object]) -> None:
        """The rows of one table all have the same columns, in the same order."""
        self.waiting[table].append(row)
        if len(self.waiting[table]) == BATCH:
            self._write(table)

    def commit(self) -> None:
        for table in list(self.waiting):
            self._write(table)
        if not self.is_sqlite:
            self.database.execute(
                "SELECT setval(pg_get_serial_sequence('accounts_user', 'id'), max(id)) "
                "FROM accounts_user"
            )
        self.database.commit()

    def tidy(self) -> None:
        """What each database would have done by itself, had the rows come over weeks."""
        if self.is_sqlite:
            self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            self.database.autocommit = True
            self.database.execute("VACUUM ANALYZE")
            self.database.execute("CHECKPOINT")

    def _write(self, table: str) -> None:
        rows = self.waiting.pop(table)
        target, values = f"{table} ({', '.join(rows[0])})", (tuple(row.values()) for row in rows)
        if self.is_sqlite:
            places = ", ".join("?" * len(rows[0]))
            self.database.executemany(f"INSERT INTO {target} VALUES ({places})", values)
        else:
            with self.database.cursor().copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
