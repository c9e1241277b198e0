"""A chat's webhook on loopback, which keeps what is posted to it."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.support.waiting import eventually

SECRET = "s3cret-hook-key"


class ChatEndpoint(ThreadingHTTPServer):
    """Give its `address` to the site. Set `status` to refuse posts; clear `awake` to hold them."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.address = f"json://{self.host}/{SECRET}"
        self.posts, self.status, self.awake = [], 200, Event()
        self.awake.set()

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.awake.set()
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [f"{post['title']}\n{post['message']}" for post in self.posts]

    def hears(self, words, seconds=60):
        """The first post with those words, once it has come."""
        return eventually(
            lambda: next((text for text in self.texts if words in text), None),
            seconds,
            describe=lambda: self.texts,
        )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.awake.wait()
        # Like many a real one, it quotes the secret in its answer.
        answer = json.dumps({"ok": True, "path": self.path}).encode()
        with suppress(ConnectionError):
            self.send_response(self.server.status)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    do_PUT = do_POST  # noqa: N815

    def log_message(self, *_):
        pass
