"""Ways of using the database that keep the cost of a query, and the wait of others, small."""

import selectors
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from threading import Timer
from typing import Any, TypeVar

from django.db import NotSupportedError, OperationalError, connection, connections, transaction
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model, Q, QuerySet
from django.dispatch import receiver

from apps.core.storage.turns import Turns

Row = TypeVar("Row")
Instance = TypeVar("Instance", bound=Model)

ROWS_AT_ONCE = 100
CURSORS_KEPT = 100

# SQLite has its waiting writers sleep and try again, for longer each time. A queue is quicker.
_sqlite_turns = Turns()


def drop_dead_connection() -> None:
    """Call before a piece of work, so that a restart of PostgreSQL fails nothing afterwards.

    An idle connection hears nothing until the server closes it. Looking costs no round trip.
    """
    database = connections["default"]
    link = database.vendor == "postgresql" and database.connection
    if link and (link.closed or not _is_silent(link)):
        database.close()
    database.close_if_unusable_or_obsolete()


def _is_silent(link: Any) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(link.fileno(), selectors.EVENT_READ)
        return not selector.select(0)


def lacks_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def write_transaction() -> Iterator[None]:
    """Like `atomic`, for the writes that a crowd makes at once."""
    with write_turn(), transaction.atomic():
        yield


@contextmanager
def write_turn() -> Iterator[None]:
    """The same for a single statement, which needs no transaction."""
    database = connections["default"]
    # A transaction already has SQLite's own lock, and the head of the queue is waiting for it.
    if database.vendor != "sqlite" or database.in_atomic_block or _sqlite_turns.is_mine():
        yield
        return
    try:
        if not _sqlite_turns.take(database.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        yield
    finally:
        _sqlite_turns.leave()


@contextmanager
def resting_afterwards(at_most: float = float("inf")) -> Iterator[None]:
    """For each step of long work. It rests as long as it took, which leaves room for moves."""
    began = time.perf_counter()
    yield
    ended = time.perf_counter()
    rest_until = ended + min(ended - began, at_most)
    # Left alone, SQLite copies 4 MB of its log at once, within some commit's turn.
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        read_often("PRAGMA wal_checkpoint(PASSIVE)", [])
    time.sleep(max(0, rest_until - time.perf_counter()))


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads within this see the database as it was at the first of them, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def read_often(sql: str, params: Sequence[Any]) -> list[Any]:
    """For the fixed statements of every visit."""
    database = connections["default"]
    with database.wrap_database_errors:
        return _execute(database, sql, params).fetchall()  # type: ignore[no-any-return]


def write_often(sql: str, params: Sequence[Any]) -> int:
    """The same for a write. Returns the number of rows."""
    database = connections["default"]
    with database.wrap_database_errors:
        return _execute(database, sql, params).rowcount  # type: ignore[no-any-return]


def _execute(database: Any, sql: str, params: Sequence[Any]) -> Any:
    """On the driver's own cursor, since Django's layers take as long as a simple query."""
    if database.queries_logged or database.execute_wrappers:
        cursor = database.cursor()
    else:
        if database.connection is None:
            database.ensure_connection()
        database.validate_no_broken_transaction()
        cursor, sql = database.kept_cursor(sql)
    try:
        cursor.execute(sql, params)
    except (NotSupportedError, database.Database.NotSupportedError):
        database.close()  # A migration has changed a column under this connection's kept plan.
        raise
    return cursor


@receiver(connection_created)
def _keep_cursors(*, connection: Any, **_: Any) -> None:
    connection.kept_cursor = lru_cache(CURSORS_KEPT)(partial(_new_cursor, connection))


def _new_cursor(database: Any, sql: str) -> tuple[Any, str]:
    """With the statement in the driver's form. psycopg knows a repeated one by its identity."""
    cursor = database.create_cursor()
    if database.vendor == "sqlite":
        return database.connection.cursor(), cursor.convert_query(sql)
    return cursor, sql


def any_row(rows: QuerySet[Any, Row]) -> Row | None:
    """`first()` sorts, which tempts PostgreSQL to walk a whole table in that order."""
    return next(iter(rows.order_by()[:1]), None)


def in_chunks(rows: QuerySet[Instance], field: str = "pk") -> Iterator[Instance]:
    """In that field's order. Nothing is held between batches, so any thread may read the next."""
    rows = rest = rows.order_by(field, "pk")
    while batch := list(rest[:ROWS_AT_ONCE]):
        yield from batch
        value, pk = getattr(batch[-1], field), batch[-1].pk
        rest = rows.filter(**{f"{field}__gte": value}).exclude(Q(**{field: value}), pk__lte=pk)


@contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    """Fails the queries within once the time is up, even if the server is frozen."""
    connection.ensure_connection()
    with (_sqlite_limit if connection.vendor == "sqlite" else _postgresql_limit)(seconds):
        yield


@contextmanager
def _sqlite_limit(seconds: int) -> Iterator[None]:
    [(usual,)] = connection.connection.execute("PRAGMA busy_timeout")
    connection.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout = {usual}")


@contextmanager
def _postgresql_limit(seconds: int) -> Iterator[None]:
    with closing(socket.socket(fileno=socket.dup(connection.connection.fileno()))) as link:
        timer = Timer(seconds, link.shutdown, [socket.SHUT_RDWR])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
