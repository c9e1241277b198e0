"""Requests wait their turn on the real server, and each kind holds up only itself."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest

from apps.core.server import threads
from config.urls import pool_for
from tests.support.crowding import occupied
from tests.support.factories import make_daily, start_free
from tests.support.waiting import eventually

SOMEONES = "00000000-0000-4000-8000-000000000000"


def ask(site, path, method="GET", **options):
    return httpx.request(method, site.url + path, trust_env=False, timeout=30, **options)


@pytest.mark.parametrize(
    ("request_line", "pool"),
    [
        ("GET /", threads.PAGES),
        ("GET /accounts/login/", threads.PAGES),
        ("POST /accounts/login/", threads.ACCOUNTS),
        ("POST /account/delete/", threads.ACCOUNTS),
        ("GET /account/export/games/", threads.DOWNLOADS),
        ("GET /admin/play/attempt/", threads.ADMIN),
        (f"POST /api/v1/attempts/{SOMEONES}/moves/", threads.GAMES),
        (f"POST /api/v1/challenges/{SOMEONES}/attempt/", threads.GAMES),
        (f"GET /api/v1/attempts/{SOMEONES}/replay/", threads.PAGES),
        ("GET /healthz", threads.HEALTH),
    ],
)
def test_each_kind_of_request_has_its_threads(request_line, pool):
    assert pool_for(*request_line.split()) is pool


def test_a_burst_queues_and_starts_no_threads(site):
    make_daily()
    with ThreadPoolExecutor(40) as callers:
        with occupied(threads.PAGES):
            replies = [callers.submit(ask, site, "/") for _ in range(40)]
            eventually(lambda: threads.PAGES.waiting == 40)
        assert {reply.result().status_code for reply in replies} == {200}
    serving = [each for each in threading.enumerate() if each.name.startswith("pages")]
    assert len(serving) == threads.PAGES.threads


def test_past_the_queue_a_request_is_told_when_to_come_back(site, monkeypatch, caplog):
    monkeypatch.setattr(threads.PAGES, "queue", 0)
    with occupied(threads.PAGES):
        page, api = ask(site, "/"), ask(site, "/api/v1/challenges/today/")
        form = ask(site, "/practice/", "POST", data={"seed": "typed"})
    for reply in (page, api, form):
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "3")
    assert api.json()["error"]["code"] == "unavailable"
    assert 3 < int(page.headers["Refresh"]) <= 8
    assert "Refresh" not in form.headers
    assert "send it again" in form.text
    assert "the queue for pages is full" in caplog.text


def test_a_request_does_not_wait_for_ever(site, monkeypatch, caplog):
    monkeypatch.setattr(threads.PAGES, "wait_seconds", 0.1)
    with occupied(threads.PAGES):
        assert ask(site, "/").status_code == 503
    assert "in the queue for pages" in caplog.text
    assert ask(site, "/").status_code == 200


def test_a_page_that_was_given_up_on_is_not_made(site, monkeypatch):
    made = []
    monkeypatch.setattr("apps.pages.views.home.unread_review", made.append)
    with occupied(threads.PAGES):
        with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as impatient:
            impatient.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            eventually(lambda: threads.PAGES.waiting)
        assert ask(site, "/healthz").is_success
    assert ask(site, "/").is_success
    assert len(made) == 1


def test_games_go_on_while_all_other_threads_are_taken(site, caller):
    attempt = start_free(caller.user)
    caller.get("/")
    cookies = {name: cookie.value for name, cookie in caller.cookies.items()}
    signed = {"cookies": cookies, "headers": {"X-CSRFToken": cookies["csrftoken"]}}
    others = (threads.PAGES, threads.FEEDS, threads.ACCOUNTS, threads.ADMIN, threads.DOWNLOADS)
    with occupied(*others), site.socket(f"/ws/attempts/{attempt.pk}/", caller) as table:
        table.read()
        assert table.ask({"seq": 0, "moves": ["d"]})["seq"] == 1
        route, batch = f"/api/v1/attempts/{attempt.pk}/moves/", {"seq": 1, "moves": ["d"]}
        assert ask(site, route, "POST", json=batch, **signed).json()["seq"] == 2
        assert ask(site, "/healthz").is_success
