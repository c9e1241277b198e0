"""The real server on a thread of the test process, so it shares the database and the clock."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread

from websockets.sync.client import connect

from apps.core.server import build_server, threads
from tests.support.ports import free_port
from tests.support.waiting import eventually


@dataclass(frozen=True)
class Site:
    url: str

    @contextmanager
    def socket(self, path, client=None, **options):
        """A websocket, with the cookies or the token of a Django test client if one is given."""
        cookies = client.cookies.values() if client else ()
        headers = {"Cookie": "; ".join(f"{cookie.key}={cookie.value}" for cookie in cookies)}
        if client and (authorization := client.defaults.get("HTTP_AUTHORIZATION")):
            headers["Authorization"] = authorization
        address = self.url.replace("http", "ws") + path
        options.setdefault("open_timeout", 60)
        with connect(address, additional_headers=headers, proxy=None, **options) as connection:
            yield JSONSocket(connection)

    def is_idle(self):
        pools = [each for each in vars(threads).values() if isinstance(each, threads.Pool)]
        return all(len(pool.idle) == pool.threads and not pool.waiting for pool in pools)


@dataclass(frozen=True)
class JSONSocket:
    connection: object

    def read(self, timeout=60):
        return json.loads(self.connection.recv(timeout))

    def ask(self, body):
        self.connection.send(body if isinstance(body, str | bytes) else json.dumps(body))
        return self.read()

    def read_until(self, condition):
        while not condition(message := self.read()):
            pass
        return message


@contextmanager
def running_site():
    port = free_port()
    server = build_server("127.0.0.1", port)
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    eventually(lambda: server.started)
    try:
        yield Site(f"http://127.0.0.1:{port}")
    finally:
        server.should_exit = True
        thread.join(30)
