"""Ways of using the database that keep the cost of a query, and the wait of others, small."""

import selectors
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from threading import RLock, Timer
from typing import Any, TypeVar

from cachetools import LRUCache
from django.db import NotSupportedError, OperationalError, connection, connections, transaction
from django.db.backends.signals import connection_created
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, Q, QuerySet
from django.dispatch import receiver

Row = TypeVar("Row")
Instance = TypeVar("Instance", bound=Model)

ROWS_AT_ONCE = 100
CURSORS_KEPT = 100

# SQLite has its waiting writers sleep and try again, for longer each time. A queue is quicker.
_sqlite_turn = RLock()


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
    if database.vendor != "sqlite" or database.in_atomic_block:
        yield
        return
    if not _sqlite_turn.acquire(timeout=database.settings_dict["OPTIONS"]["timeout"]):
        raise OperationalError("database is locked")
    try:
        yield
    finally:
        _sqlite_turn.release()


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


def execute_often(sql: str, params: Sequence[Any]) -> CursorWrapper:
    """For the fixed statements of every visit. Read the cursor at once, and leave it open.

    Each keeps a cursor, since psycopg takes longer to set one up than to run a simple query on it.
    """
    database: Any = connections["default"]
    database.ensure_connection()
    if sql not in database.kept_cursors:
        database.kept_cursors[sql] = sql, database.cursor().cursor
    # psycopg knows a repeated statement by its identity.
    sql, kept = database.kept_cursors[sql]
    cursor: CursorWrapper = database._prepare_cursor(kept)
    try:
        cursor.execute(sql, params)
    except NotSupportedError:
        database.close()  # A migration has changed a column under this connection's kept plan.
        raise
    return cursor


@receiver(connection_created)
def _forget_cursors(*, connection: Any, **_: Any) -> None:
    connection.kept_cursors = LRUCache(CURSORS_KEPT)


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
