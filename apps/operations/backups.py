"""Copies a SQLite database to a file, and such a file into an empty database of either kind."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from copy import deepcopy
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateField, Model

from apps.accounts.models import User
from apps.core.refusals import Forbidden, Malformed
from apps.deal_pool import pool
from apps.play.models import Attempt

SOURCE = "backup"
ROWS_AT_ONCE = 2_000


def snapshot(source: Path, target: Path) -> None:
    """One consistent moment of a database that may be in use. The copy holds secret seeds."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as database:
        target.touch(mode=0o600, exist_ok=False)
        try:
            database.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.Error:
            target.unlink()
            raise


def restore(source: Path) -> int:
    """All or nothing. Returns the number of rows."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with _attached(source):
        call_command("migrate", verbosity=0, skip_checks=True)
        with transaction.atomic(), connection.cursor() as cursor:
            if User.objects.exists() or Attempt.objects.exists():
                raise Forbidden("This database has players or games. Restore into an empty one.")
            # Migrating made permissions, and a worker may have dealt. The file has its own.
            for statement in connection.ops.sql_flush(no_style(), tables):
                cursor.execute(statement)
            rows = sum(_copy(model) for model in models)
            pool.discard_all()
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    return rows


def sessions_fit_secret_key() -> bool:
    newest = Session.objects.order_by("expire_date").last()
    try:
        if newest:
            signing.loads(newest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


@contextmanager
def _attached(source: Path) -> Iterator[None]:
    """Opens a copy, so that an older backup can be migrated and the file itself is left alone."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / "copy.sqlite3"
        snapshot(source, copy)
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy, "OPTIONS": {}}
        connections.settings[SOURCE] = connection.settings_dict | sqlite
        try:
            _bring_up_to_date(source)
            yield
        finally:
            connections[SOURCE].close()
            del connections[SOURCE], connections.settings[SOURCE]


def _bring_up_to_date(source: Path) -> None:
    history = MigrationExecutor(connections[SOURCE]).loader
    if Attempt._meta.app_label not in {app for app, _ in history.applied_migrations}:
        raise Malformed(f"{source} is not a Daily Summit database.")
    if history.applied_migrations.keys() - history.disk_migrations.keys():
        raise Malformed(f"{source} comes from a newer version. Upgrade first.")
    call_command("migrate", database=SOURCE, verbosity=0, skip_checks=True)


def _copy(model: type[Model]) -> int:
    rows, count = model._base_manager.using(SOURCE).order_by("pk").iterator(), 0
    stamped = _stamped_fields(model)
    while chunk := list(islice(rows, ROWS_AT_ONCE)):
        count += len(model._base_manager.bulk_create(deepcopy(chunk) if stamped else chunk))
        if stamped:
            model._base_manager.bulk_update(chunk, stamped)
    return count


def _stamped_fields(model: type[Model]) -> list[str]:
    """Those that an insert sets to the present time, whatever they held."""
    times = [field for field in model._meta.fields if isinstance(field, DateField)]
    return [field.name for field in times if field.auto_now or field.auto_now_add]
