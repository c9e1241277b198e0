"""The two ways to run Daily Summit, each in a throwaway folder."""

import json
import os
import re
import secrets
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psycopg
import yaml

from tests.stack.rig.processes import START_SECONDS, Process, Web
from tests.support.games import OFFERED
from tests.support.servers import Postgres, Redis
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[3]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]

# For drills. A week of deals costs each site more than most of its tests do.
TOMORROW_ONLY = {"DAILY_SUMMIT_DAYS_AHEAD": "1"}

_SETTINGS = ("DAILY_SUMMIT_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHONPATH")
_ROUTINE = re.compile("apps.requests|/healthz")


class Site:
    """A folder and an environment. It starts nothing by itself.

    `prepare` is called once the database answers, before anything has migrated it.
    """

    def __init__(
        self,
        *,
        now: datetime | None = None,
        prepare: Callable[["Site"], object] = lambda _: None,
        **variables: str,
    ) -> None:
        self.prepare = prepare
        self.cleanup = ExitStack()
        self.folder = Path(self.cleanup.enter_context(TemporaryDirectory(prefix="daily-summit-")))
        self.webs: list[Web] = []
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)},
            **OFFERED,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "DAILY_SUMMIT_DATA_DIR": str(self.folder / "data"),
            **variables,
        }
        if now:
            self.environment = TOMORROW_ONLY | self.environment
            self.environment["PYTHONPATH"] = str(Path(__file__).parent / "clock")
            self.environment["CLOCK_SHIFT"] = str(self.folder / "clock")
            self.set_clock(now)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            print(self.logs())
            self.cleanup.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.cleanup.close()

    def start(self) -> None:
        pass

    def set_clock(self, now: datetime) -> None:
        draft = self.folder / "clock.new"
        draft.write_text(str(now.timestamp() - time.time()))
        draft.replace(self.folder / "clock")

    def run(
        self, *command: str, check: bool = True, timeout: float = START_SECONDS, **variables: str
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command,
            env=self.environment | variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def call(self, function: str, *args: Any) -> Any:
        """Runs `module.function` in a Django process of this site. JSON goes in and out."""
        module, name = function.rsplit(".", 1)
        script = (
            f"import json, sys; sys.path.append({str(ROOT)!r}); from {module} import {name}; "
            f"print(json.dumps({name}(*json.loads({json.dumps(args)!r}))))"
        )
        return json.loads(self.run("daily-summit", "shell", "-v0", "-c", script).stdout)

    def connect(self) -> Any:
        url = self.environment.get("DATABASE_URL")
        file = self.folder / "data" / "daily-summit.sqlite3"
        return psycopg.connect(url) if url else sqlite3.connect(file, 30)

    def query(self, sql: str) -> list[Any]:
        with closing(self.connect()) as database:
            return database.execute(sql).fetchall()

    def parts(self) -> dict[str, list[int]]:
        """The ids of the processes that make up the site."""
        return {"web": [web.pid for web in self.webs]}

    def spawn(self, name: str, command: list[str], **variables: str) -> Process:
        process = Process(command, self.environment | variables, self.folder / f"{name}.log")
        self.cleanup.callback(process.kill)
        return process

    def serve(self, name: str, command: list[str], **variables: str) -> Web:
        web = Web(command, self.environment | variables, self.folder / f"{name}.log")
        self.cleanup.callback(web.kill)
        return web

    def logs(self) -> str:
        """The last of what each process has said, apart from its requests."""
        lines = []
        for log in sorted(self.folder.glob("*.log")):
            said = [line for line in log.read_text().splitlines() if not _ROUTINE.search(line)]
            lines += [f"{log.stem}: {line}" for line in said[-30:]]
        return "\n".join(lines)

    def today(self, game: str = "summit") -> dict[str, Any]:
        challenges = self.webs[0].get("/api/v1/challenges/today/").json()
        return next(each for each in challenges if (each["game"], each["kind"]) == (game, "daily"))

    def wait_until_well(self) -> None:
        """Every part is up, and a sweep has run. It may still be dealing the days ahead."""
        for web in self.webs:
            web.wait()
        report = None

        def is_well() -> bool:
            nonlocal report
            report = self.webs[0].get("/healthz?all")
            return report.is_success

        eventually(is_well, START_SECONDS, describe=lambda: f"the site is not well: {report.text}")

    def wait_for_deals(self) -> None:
        """The coming dailies are dealt, and the pool has all that races want of it."""
        self.call("tests.stack.rig.seeding.wait_for_deals", START_SECONDS)


class Embedded(Site):
    def start(self) -> None:
        self.prepare(self)
        self.webs = [self.serve("web", ["daily-summit", "serve"])]
        self.webs[0].wait()


class Deployed(Site):
    """The services of docker-compose.yml, with its commands, as plain processes."""

    def start(self) -> None:
        self.postgres = self.cleanup.enter_context(Postgres())
        self.redis = self.cleanup.enter_context(Redis())
        self.environment = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "DAILY_SUMMIT_SECRET_KEY": secrets.token_urlsafe(48),
            "DAILY_SUMMIT_LOG_FORMAT": "json",
            "DAILY_SUMMIT_LOG_REQUESTS": "on",
            **self.environment,
        }
        self.prepare(self)
        self.run(*SERVICES["migrate"]["command"])
        self.webs = [self.serve(name, SERVICES[name]["command"]) for name in ("web", "web-2")]
        self.worker = self.spawn("worker", SERVICES["worker"]["command"])
        self.beat = self.spawn("beat", SERVICES["beat"]["command"])
        self.wait_until_well()

    def parts(self) -> dict[str, list[int]]:
        return super().parts() | {
            "PostgreSQL": [self.postgres.process.pid],
            "Redis": [self.redis.process.pid],
            "worker and beat": [self.worker.pid, self.beat.pid],
        }
