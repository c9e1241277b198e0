"""Throwaway PostgreSQL, PgBouncer and Redis servers, on free loopback ports."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.support.ports import free_port
from tests.support.programs import require
from tests.support.waiting import eventually


class Server:
    user = None
    process = None

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="daily-summit-test-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
            )
        eventually(self.answers)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(30)


class Postgres(Server):
    def __init__(self, *, durable=True):
        self.durable = durable
        self.initdb = require("initdb", "postgresql")
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    @property
    def url(self):
        return f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "-N"]
        subprocess.run(
            [self.initdb, *options, "data"],
            check=True,
            capture_output=True,
            cwd=self.folder,
            user=self.user,
        )

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        fsync = [] if self.durable else ["-F"]
        return [require("postgres", "postgresql"), "-D", "data", *address, *fsync]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Server):
    """In transaction mode, and handing each transaction another connection than the last."""

    def __init__(self, postgres):
        self.postgres, self.user = postgres, postgres.user
        self.program = require("pgbouncer")

    url = Postgres.url
    answers = Postgres.answers

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "pgbouncer.ini").write_text(
            "[databases]\n"
            f"postgres = host=127.0.0.1 port={self.postgres.port} user=postgres\n"
            "[pgbouncer]\n"
            "listen_addr = 127.0.0.1\n"
            f"listen_port = {self.port}\n"
            "unix_socket_dir =\n"
            "auth_type = any\n"
            "pool_mode = transaction\n"
            "default_pool_size = 4\n"
            "min_pool_size = 4\n"
            "server_round_robin = 1\n"
        )

    def command(self):
        return [self.program, "pgbouncer.ini"]

    def stop(self, how=signal.SIGTERM):
        super().stop(how)


class Redis(Server):
    def __init__(self):
        self.program = require("redis-server")

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False
