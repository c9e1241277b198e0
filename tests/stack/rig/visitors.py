"""One person at a time, through the real forms."""

import json
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

PASSWORD = "granite ridge at dawn"


class Visitor(httpx.Client):
    def __init__(self, url, account=None, *, tls=None, source="127.0.0.1", forwarded=False):
        """`forwarded` stands in for the proxy, to reach one web process of a site with TLS."""
        transport = httpx.HTTPTransport(verify=tls or False, local_address=source)
        super().__init__(base_url=url, transport=transport, trust_env=False, timeout=120)
        self.url, self.tls = url, tls
        self.headers["Origin"] = url.replace("http:", "https:") if forwarded else url
        if forwarded:
            self.headers["X-Forwarded-Proto"] = "https"
            self.event_hooks["response"] = [self._keep_cookies_without_tls]
        if account:
            self.cookies["sessionid"] = account.session
        self.get("/accounts/login/", follow_redirects=True).raise_for_status()

    def submit(self, path, **fields):
        return self.post(path, data=fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})

    def sign_up(self, name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.submit("/accounts/signup/", **fields).status_code == 302
        return self

    def call(self, route, body=None, **headers):
        headers["X-CSRFToken"] = self.cookies["csrftoken"]
        return self.post(f"/api/v1/{route}", json=body or {}, headers=headers)

    def start(self, challenge_id=None, **body):
        route = f"challenges/{challenge_id}/attempt/" if challenge_id else "attempts/"
        return self.call(route, body).raise_for_status().json()

    def move(self, attempt, move="d"):
        batch = {"seq": attempt["seq"], "moves": [move]}
        return self.call(f"attempts/{attempt['id']}/moves/", batch).raise_for_status().json()

    def finish(self, attempt):
        while not attempt["over"]:
            attempt = self.move(attempt, attempt["legal"][0])
        return attempt

    def give_up(self, attempt):
        """The quickest way to a result."""
        route = f"attempts/{self.move(attempt)['id']}/resign/"
        return self.call(route).raise_for_status().json()

    def review(self, attempt):
        return self.call(f"attempts/{attempt['id']}/review/").raise_for_status().json()["review"]

    @contextmanager
    def socket(self, route, **options):
        address = f"{self.url.replace('http', 'ws')}/ws/{route}"
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies.jar)
        headers = {"Cookie": cookies, "Origin": self.url}
        with connect(
            address,
            additional_headers=headers,
            ssl=self.tls,
            proxy=None,
            open_timeout=60,
            **options,
        ) as socket:
            yield socket

    def _keep_cookies_without_tls(self, _):
        for cookie in self.cookies.jar:
            cookie.secure = False


def read(socket):
    return json.loads(socket.recv(120))
