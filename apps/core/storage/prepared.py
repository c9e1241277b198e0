"""Queries that every visit makes, turned into SQL once.

Building a queryset and its SQL takes several times as long as running it. So `@prepared` calls its
function only once, with a placeholder for each argument and for the time, and keeps the SQL:

    @prepared
    def _of_user(user_id: int) -> QuerySet[Attempt]: ...

    attempts: list[Attempt] = _of_user(7)

The function may pass its arguments on to the ORM, but cannot look at their values.
"""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, get_args, get_type_hints
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.core.signals import setting_changed
from django.db import connection, connections, models
from django.db.backends.signals import connection_created
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.dispatch import receiver

from apps.core import clock
from apps.core.storage.database import read_often

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIELDS: dict[type, type[models.Field[Any, Any]]] = {
    int: models.BigIntegerField,
    str: models.TextField,
    UUID: models.UUIDField,
    date: models.DateField,
    datetime: models.DateTimeField,
}


def prepared(
    build: Callable[Arguments, models.QuerySet[Any, Row]],
) -> Callable[Arguments, list[Row]]:
    """Arguments are positional, and of the types in `_FIELDS` or short lists of those.

    The queryset gives models, or plain tuples from `values_list`.
    """

    @wraps(build)
    def run(*args: Any) -> list[Row]:
        lengths = tuple(len(arg) if isinstance(arg, list) else None for arg in args)
        statement = _statement(build, lengths)
        return statement.rows(args) if statement else []

    return run  # type: ignore[return-value]


class _Placeholder(models.Expression):
    def __init__(self, kind: type, read: Callable[[Any], Any]) -> None:
        super().__init__(_FIELDS[kind]())
        self.kind, self.read = kind, read

    def __sub__(self, earlier: timedelta) -> Any:  # type: ignore[override]
        return _Placeholder(self.kind, lambda args: self.read(args) - earlier)

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Placeholders(models.Expression):
    """For `__in`."""

    def __init__(self, members: tuple[_Placeholder, ...]) -> None:
        super().__init__()
        self.members = members

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if not self.members:
            raise EmptyResultSet
        return f"({', '.join(['%s'] * len(self.members))})", list(self.members)


class _Statement:
    def __init__(self, queryset: models.QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(connection=connection)
        sql, params = compiler.as_sql()
        self.placeholders = [each for each in params if isinstance(each, _Placeholder)]
        self.sql = sql % tuple(map(_in_sql, params))
        self.compiler = compiler
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.model = None if queryset.query.selected else queryset.model
        if self.model:
            own = compiler.klass_info["select_fields"]
            self.own = slice(own[0], own[-1] + 1)
            self.names = [column.target.attname for column, *_ in compiler.select[self.own]]
            self.related = get_related_populators(compiler.klass_info, compiler.select, "default")

    def rows(self, args: tuple[Any, ...]) -> list[Any]:
        db = connections["default"]
        params = [p.output_field.get_db_prep_value(p.read(args), db) for p in self.placeholders]
        rows = self.compiler.apply_converters(read_often(self.sql, params), self.converters)
        return [self._instance(row) if self.model else tuple(row) for row in rows]

    def _instance(self, row: list[Any]) -> Any:
        assert self.model
        instance = self.model.from_db("default", self.names, row[self.own])
        for related in self.related:
            related.populate(row, instance)
        return instance


@lru_cache(maxsize=500)
def _statement(build: Any, lengths: tuple[int | None, ...]) -> _Statement | None:
    kinds = [kind for name, kind in get_type_hints(build).items() if name != "return"]
    placeholders = map(_placeholder, range(len(kinds)), kinds, lengths)
    now: Any = _Placeholder(datetime, lambda _: clock.now())
    try:
        with clock.pretend(now):
            return _Statement(build(*placeholders))
    except EmptyResultSet:
        return None


def _placeholder(at: int, kind: Any, length: int | None) -> Any:
    if length is None:
        return _Placeholder(kind, lambda args: args[at])
    [kind] = get_args(kind)
    return _Placeholders(tuple(_Placeholder(kind, _member(at, n)) for n in range(length)))


def _member(at: int, index: int) -> Callable[[Any], Any]:
    return lambda args: args[at][index]


def _in_sql(param: Any) -> str:
    """Constants are written out, since only then can a kept plan use a partial index."""
    if isinstance(param, _Placeholder):
        return "%s"
    return str(connection.schema_editor().quote_value(param)).replace("%", "%%")


@receiver(setting_changed)
def forget_statements(**_: Any) -> None:
    _statement.cache_clear()


@receiver(connection_created)
def _keep_plans_unless_pooled(*, connection: Any, **_: Any) -> None:
    """Behind PgBouncer a plan would stay with a server that this client no longer has.

    A pooler makes up the process id that it gives a client, which is how it shows.
    """
    if connection.vendor == "postgresql" and connection.features.uses_server_side_binding:
        link = connection.connection
        [(process_id,)] = link.execute("SELECT pg_backend_pid()")
        if process_id == link.info.backend_pid:
            link.prepare_threshold = 2
