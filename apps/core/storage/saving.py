"""Writes that every visit makes. Django's `save` would build their SQL afresh each time.

These send no signals, and take plain values only.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import connection, connections, transaction
from django.db.models import AutoField, Field, Model

from apps.core.storage.database import write_often

# A statement may have only so many parameters.
INSERTED_AT_ONCE = 25

Statement = tuple[str, list[Field[Any, Any]]]


def insert(rows: Sequence[Model]) -> None:
    """Rows of one model. An id that the database chooses is not read back."""
    for start in range(0, len(rows), INSERTED_AT_ONCE):
        some = rows[start : start + INSERTED_AT_ONCE]
        _write(_insertion(type(some[0]), len(some)), some)
    for row in rows:
        row._state.adding, row._state.db = False, "default"


def update(row: Model, *names: str) -> None:
    """Those fields, or all, of a row that is locked."""
    if not _write(_change(type(row), names), [row]):
        raise LookupError(f"There is no {row._meta.label} {row.pk} to update.")


def save(row: Model) -> None:
    if row._state.adding:
        insert([row])
    else:
        update(row)


def _write(statement: Statement, rows: Sequence[Model]) -> int:
    (sql, fields), database = statement, connections["default"]
    values = [f.get_db_prep_save(getattr(row, f.attname), database) for row in rows for f in fields]
    with transaction.mark_for_rollback_on_error():
        return write_often(sql, values)


@lru_cache(maxsize=100)
def _insertion(model: type[Model], count: int) -> Statement:
    fields = [field for field in model._meta.fields if not isinstance(field, AutoField)]
    columns = ", ".join(_quoted(field.column) for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES {values}", fields


@lru_cache(maxsize=100)
def _change(model: type[Model], names: tuple[str, ...]) -> Statement:
    table, key = _quoted(model._meta.db_table), model._meta.pk
    others = {field.name: field for field in model._meta.fields if field is not key}
    fields = [others[name] for name in names or others]
    changes = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    return f"UPDATE {table} SET {changes} WHERE {_quoted(key.column)} = %s", [*fields, key]


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
