"""Trouble shows in health, and each refusal for it logs its cause."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from celery import current_app
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from apps.core import clock
from apps.core.monitoring import outages
from apps.operations import health, heartbeats
from apps.play import appends
from tests.support.clients import refusal
from tests.support.factories import start_free


@contextmanager
def read_only():
    is_sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only = {}" if is_sqlite else "SET default_transaction_read_only = {}"
    connection.cursor().execute(switch.format("on"))
    try:
        yield
    finally:
        connection.cursor().execute(switch.format("off"))


def test_a_read_only_database_fails_health_and_is_named(transactional_db, caller, caplog):
    attempt = start_free(caller.user)
    with read_only():
        assert refusal(caller.move(attempt.pk, 0, "d")) == (503, "unavailable")
        assert "readonly" in caplog.text.replace("-", "")
        assert caller.post("/practice/", {"game": "summit", "seed": "a"}).status_code == 503
        reply = caller.get("/healthz")
        assert (reply.status_code, reply.json()["database"]) == (503, False)
    assert caller.get("/healthz").status_code == 200


def test_a_full_disk_fails_health_though_a_small_write_fits(
    transactional_db, caller, monkeypatch, caplog
):
    monkeypatch.setattr(outages, "_disk_full_at", float("-inf"))
    body = {"game": "summit", "seed": "x" * 1_000, "moves": ["d", "u"] * 999}
    with full_disk():
        assert 503 in [caller.call("attempts/", body).status_code for _ in range(100)]
    assert "disk is full" in caplog.text
    assert caller.get("/healthz").status_code == 503
    monkeypatch.setattr(outages, "FULL_DISK_REMEMBERED_SECONDS", 0)
    assert caller.get("/healthz").status_code == 200


@contextmanager
def full_disk():
    """SQLite has a cap for this. PostgreSQL is made to raise the error that a full disk does."""
    # The cap leaves room in any pages that an earlier test has freed.
    steps, empty = ["VACUUM", "PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 1000000000"
    if connection.vendor == "postgresql":
        empty = "DROP FUNCTION no_room CASCADE"
        steps = [
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
            "AS $$ BEGIN RAISE disk_full USING MESSAGE = 'the disk is full'; END $$",
            "CREATE TRIGGER no_room BEFORE INSERT ON play_attempt EXECUTE FUNCTION no_room()",
        ]
    for step in steps:
        connection.cursor().execute(step)
    try:
        yield
    finally:
        connection.cursor().execute(empty)


def test_a_database_that_lacks_migrations_fails_health(guest, monkeypatch, caplog):
    monkeypatch.setattr(health._probe, "is_migrated", False)
    MigrationRecorder.Migration.objects.filter(app="standings").delete()
    assert guest.get("/healthz").status_code == 503
    assert "daily-summit migrate" in caplog.text


def test_a_bad_column_on_a_socket_is_logged(site, caller, monkeypatch, caplog):
    attempt = start_free(caller.user)
    monkeypatch.setattr(appends, "_APPEND", appends._APPEND.replace("ended_at", "misspelt"))
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        socket.read()
        assert socket.ask({"seq": 0, "moves": ["d"]})["error"]["code"] == "unavailable"
    assert any("misspelt" in r.getMessage() for r in caplog.records if r.levelname == "ERROR")


@pytest.fixture
def sweeps(monkeypatch):
    """The tasks that beat sends when it next looks."""
    sent, scheduler = [], heartbeats.Scheduler(current_app)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, **_: sent.append(entry.name))

    def look():
        for _ in range(3):
            scheduler.tick()
        return sent.count("sweep")

    return look


def test_sweeps_go_on_and_health_knows_after_the_clock_is_set_back(sweeps, time_machine):
    time_machine.move_to(clock.now() + timedelta(seconds=31))
    assert sweeps() == 1
    heartbeats.note("sweep")
    time_machine.shift(timedelta(hours=-1))
    assert not heartbeats.is_alive("sweep")
    sweeps()
    time_machine.shift(31)
    assert sweeps() == 2
