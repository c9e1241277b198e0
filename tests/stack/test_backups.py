"""Backup, restore, and the move from SQLite to PostgreSQL, as docs/operating.md gives them."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.stack.rig.sites import Embedded, Site
from tests.stack.rig.visitors import PASSWORD, Visitor
from tests.support.programs import require
from tests.support.servers import Postgres, Redis
from tests.support.waiting import eventually

# Its deals may have been raced since the backup, so no restore brings them back.
POOL = "deal_pool_deal"


def every_row(site):
    return site.call("tests.stack.rig.contents.every_row")


@pytest.fixture(scope="module")
def original(noon):
    """A site that was backed up while it ran, with a game under way, and then killed."""
    with Embedded(now=noon) as site:
        site.call("tests.stack.rig.contents.furnish")
        site.player = player = Visitor(site.webs[0].url).sign_up("Zoë")
        player.finish(player.start(site.today()["id"]))
        reviewed = player.finish(player.start(game="summit"))
        eventually(lambda: player.review(reviewed))
        player.get(f"/attempts/{reviewed['id']}/review/").raise_for_status()
        site.running = player.move(player.start(site.today("sunflower")["id"]))
        site.call("tests.stack.rig.contents.furnish_attempt", reviewed["id"])
        site.wait_for_deals()
        # Or a sweep could merge the tallies between the backup and the end.
        site.call("apps.operations.backlog.work")
        site.backup = site.folder / "backup.sqlite3"
        site.run("daily-summit", "backup", site.backup)
        site.webs[0].kill()
        site.rows, site.secret = every_row(site), (site.folder / "data/secret-key").read_text()
        assert site.rows[POOL]
        site.restored_rows = site.rows | {POOL: []}
        yield site


@pytest.fixture(scope="module")
def moved(original, noon):
    with (
        Postgres(durable=False) as postgres,
        Site(now=noon, DATABASE_URL=postgres.url, DAILY_SUMMIT_SECRET_KEY=original.secret) as site,
    ):
        file = original.folder / "data/daily-summit.sqlite3"
        assert not site.run("daily-summit", "restore", file).stderr
        site.rows = every_row(site)
        yield site


def test_a_sqlite_backup_restores_every_row(original):
    assert original.backup.stat().st_mode & 0o077 == 0
    with Site() as site:
        done = site.run("daily-summit", "restore", original.backup)
        assert every_row(site) == original.restored_rows
    assert "signed with another key" in done.stderr


def test_moving_to_postgresql_keeps_every_row(original, moved):
    assert moved.rows == original.restored_rows
    ours = [table for table in moved.rows if not table.startswith(("auth_", "account_"))]
    assert [table for table in ours if not moved.rows[table]] == [POOL]
    assert any(at.microsecond % 1000 for (at,) in moved.query("SELECT moved_at FROM play_attempt"))


def test_a_postgresql_dump_restores_every_row_and_play_goes_on(original, moved, noon):
    url, dump = moved.environment["DATABASE_URL"], moved.folder / "summit.dump"
    moved.run(
        require("pg_dump", "postgresql"),
        "--format=custom",
        "--exclude-table-data",
        POOL,
        "--file",
        dump,
        url,
    )
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("CREATE DATABASE restored")
    url = f"{url.removesuffix('postgres')}restored"
    moved.run(require("pg_restore", "postgresql"), "--single-transaction", "--dbname", url, dump)

    settings = {"DATABASE_URL": url, "DAILY_SUMMIT_SECRET_KEY": original.secret}
    with Redis() as redis, Site(now=noon, REDIS_URL=redis.url, **settings) as site:
        assert every_row(site) == original.restored_rows
        web = site.serve("web", ["daily-summit", "serve"])
        web.wait()
        returning = Visitor(web.url)
        returning.cookies.update(original.player.cookies)
        assert returning.give_up(original.running)["seq"] == 2
        signing_in = Visitor(web.url).submit("/accounts/login/", login="Zoë", password=PASSWORD)
        assert signing_in.status_code == 302
        # New rows get ids beyond those that were copied.
        newcomer = Visitor(web.url).sign_up("newcomer")
        newcomer.give_up(newcomer.start(game="summit"))
        site.run("daily-summit", "audit")


def test_nothing_is_overwritten(original):
    again = original.run("daily-summit", "backup", original.backup, check=False)
    assert "File exists" in again.stderr
    over = original.run("daily-summit", "restore", original.backup, check=False)
    assert "Restore into an empty one" in over.stderr
    assert every_row(original) == original.rows


def test_a_wrong_file_is_named_for_what_it_is(original, tmp_path):
    (tmp_path / "text").write_text("These are not the cards. " * 100)
    (tmp_path / "newer").write_bytes(original.backup.read_bytes())
    for name, sql in {
        "foreign": "CREATE TABLE notes (text)",
        "newer": "INSERT INTO django_migrations VALUES (999, 'play', '9999_later', '2100-01-01')",
    }.items():
        with closing(sqlite3.connect(tmp_path / name, isolation_level=None)) as database:
            database.execute(sql)
    with Site() as site:
        for name, cause in {
            "missing": "unable to open",
            "text": "not a database",
            "foreign": "not a Daily Summit database",
            "newer": "newer version",
        }.items():
            assert cause in site.run("daily-summit", "restore", tmp_path / name, check=False).stderr
