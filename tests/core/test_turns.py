"""On SQLite, long work leaves the database to others between its steps."""

import sqlite3
from contextlib import closing
from threading import Event

import pytest
from django.db import OperationalError, connection, transaction

from apps.core.storage import database
from apps.core.storage.database import resting_afterwards, write_transaction, write_turn
from tests.support.factories import make_user
from tests.support.waiting import at_once, eventually


@pytest.fixture
def on_sqlite(monkeypatch):
    """A turn needs no database, so this holds on either."""
    monkeypatch.setattr(type(database.connections["default"]), "vendor", "sqlite")
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 20)
    return database._sqlite_turns.line


def test_a_writer_that_asks_again_goes_behind_those_who_wait(on_sqlite):
    order = []

    def long_work():
        with write_turn():
            eventually(lambda: len(on_sqlite) == 3)
        with write_turn():
            order.append("next step")

    def move(place):
        eventually(lambda: len(on_sqlite) == place)
        with write_turn():
            order.append(place)

    at_once(long_work, lambda: move(1), lambda: move(2))
    assert order == [1, 2, "next step"]


def test_a_writer_that_gives_up_leaves_the_line(on_sqlite):
    connection.settings_dict["OPTIONS"]["timeout"] = 0.01
    has_given_up = Event()

    def hold():
        with write_turn():
            assert has_given_up.wait(20)

    def give_up():
        eventually(lambda: on_sqlite)
        with pytest.raises(OperationalError, match="locked"), write_turn():
            pass
        has_given_up.set()

    at_once(hold, give_up)
    assert not on_sqlite


def test_what_follows_a_commit_may_write_too(transactional_db):
    made = []
    with write_transaction():
        transaction.on_commit(write_transaction()(lambda: made.append(make_user("later"))))
    assert made


def test_a_rest_moves_the_step_out_of_sqlites_log(transactional_db):
    """Otherwise the log would grow until a commit had to copy it all, with moves waiting."""
    with resting_afterwards():
        make_user("stepped")
    sql = "SELECT username FROM accounts_user"
    if connection.vendor == "sqlite":
        without_log = f"file:{connection.settings_dict['NAME']}?immutable=1"
        with closing(sqlite3.connect(without_log, uri=True)) as file:
            assert file.execute(sql).fetchall() == [("stepped",)]
    assert database.read_often(sql, []) == [("stepped",)]
