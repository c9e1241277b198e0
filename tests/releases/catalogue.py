"""The recorded releases, and a site that opens what one of them stored."""

import json
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

import psycopg

from tests.stack.rig.sites import Site
from tests.support.servers import Postgres, Redis

HERE = Path(__file__).parent


@dataclass
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_text("utf-8"))

    @cached_property
    def keys(self):
        """The time at which it stopped, its secrets, and the games that were under way."""
        return self.read("keys")

    @property
    def now(self):
        return datetime.fromisoformat(self.keys["now"])


RELEASES = [Release(folder) for folder in sorted(HERE.glob("v[0-9]*"))]


@contextmanager
def upgraded(release, database, command, code=None):
    """A running site, after `migrate` or `restore`. With Redis, `serve` compiles no solver."""
    with Site(now=release.now, DAILY_SUMMIT_RATE_LIMITS="off") as site:
        if code:
            use_code(site, code)
        site.environment["REDIS_URL"] = site.cleanup.enter_context(Redis()).url
        if database == "postgresql":
            postgres = site.cleanup.enter_context(Postgres(durable=False))
            site.environment["DATABASE_URL"] = postgres.url
        data = site.folder / "data"
        data.mkdir()
        (data / "secret-key").write_text(release.keys["secret_key"])

        stored = release.folder / "database.sqlite3"
        if command == "restore":
            site.run("daily-summit", "restore", shutil.copy(stored, site.folder))
        else:
            if database == "postgresql":
                with psycopg.connect(postgres.url) as connection:
                    connection.execute((release.folder / "postgresql.sql").read_text("utf-8"))
            else:
                shutil.copy(stored, data / "daily-summit.sqlite3")
            site.run("daily-summit", "migrate")

        site.webs = [site.serve("web", ["daily-summit", "serve"])]
        site.webs[0].wait()
        yield site


def use_code(site, code):
    """Has the site run another checkout's product, with this one's tests."""
    links = site.folder / "code"
    links.mkdir()
    for package in ("apps", "config"):
        (links / package).symlink_to(code.resolve() / package)
    site.environment["PYTHONPATH"] += f":{links}"
