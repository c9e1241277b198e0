"""Clients that are silent, half done or not reading, against the real server."""

import socket
import time
from contextlib import ExitStack, suppress
from itertools import repeat
from threading import Event
from urllib.parse import urlsplit

import httpx
import pytest
from django.db import OperationalError

from apps.core import limits
from tests.support.clubs import SET_UP, Admin
from tests.support.factories import make_daily
from tests.support.waiting import eventually

HEAD = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
DOWNLOAD = "/account/export/games/"


@pytest.fixture
def connect(site):
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(site.url).port)
        yield lambda: stack.enter_context(socket.create_connection(address, timeout=20))


def all_until_closed(connection):
    received = b""
    with suppress(ConnectionResetError):
        while more := connection.recv(65_536):
            received += more
    return received


def cookies_of(caller):
    return {name: cookie.value for name, cookie in caller.cookies.items()}


def start_download(connection, caller):
    cookie = f"sessionid={cookies_of(caller)['sessionid']}"
    connection.sendall(
        f"GET {DOWNLOAD} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode()
    )


@pytest.mark.parametrize(
    "sent",
    [b"", HEAD, b"POST /practice/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nseed"],
    ids=["nothing", "half a head", "half a body"],
)
def test_a_connection_that_stalls_is_closed(connect, monkeypatch, sent):
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 0.2)
    connection = connect()
    connection.sendall(sent)
    assert all_until_closed(connection) == b""


def test_a_second_request_that_stalls_is_closed_too(connect, monkeypatch):
    connection = connect()
    connection.sendall(HEAD + b"\r\n")
    assert connection.recv(65_536).startswith(b"HTTP/1.1 200")
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 0.2)
    connection.sendall(HEAD)
    assert b"HTTP/1.1" not in all_until_closed(connection)


def upload_slowly(connection, caller):
    """Four parts, each of the usual limit, over twice the time that a usual request may take."""
    part = bytes(limits.MAX_BODY_BYTES)
    connection.sendall(
        f"POST {SET_UP} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {4 * len(part)}\r\n"
        f"Cookie: sessionid={cookies_of(caller)['sessionid']}\r\n\r\n".encode()
    )
    for _ in range(4):
        time.sleep(limits.MAX_STALL_SECONDS / 2)
        connection.sendall(part)


def test_a_logo_has_time_in_proportion_to_its_size(connect, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 2)
    admin = Admin()
    upload_slowly(connection := connect(), admin)
    # The whole of it was read, and it is no form.
    assert connection.recv(12) == b"HTTP/1.1 403"


def test_a_body_that_was_refused_earns_no_time(connect, caller, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 1)
    with pytest.raises(ConnectionError):
        upload_slowly(connect(), caller)


def test_an_open_socket_is_not_taken_for_a_stalled_request(site, connect, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 1)
    with site.socket(f"/ws/challenges/{make_daily().pk}/leaderboard/") as board:
        board.read()
        all_until_closed(connect())
        assert board.ask({"score": 0, "moves": 0})["place"]["rank"] == 1


def test_an_endless_header_is_refused(connect):
    connection = connect()
    connection.sendall(HEAD + b"X-Long: " + b"x" * limits.MAX_HEADER_BYTES)
    assert b"Headers are at most 64 KiB" in all_until_closed(connection)


def test_downloads_that_nobody_reads_hold_up_nothing(site, connect, caller, monkeypatch, settings):
    settings.RATE_LIMITS = False

    def endless(*_, **__):
        return repeat("x" * 50_000)

    with monkeypatch.context() as patch:
        patch.setattr("apps.pages.views.account.export_games", endless)
        for _ in range(20):
            start_download(connection := connect(), caller)
            assert connection.recv(12) == b"HTTP/1.1 200"
    for path in ("/", DOWNLOAD):
        assert httpx.get(site.url + path, cookies=cookies_of(caller), trust_env=False).is_success


def test_a_reader_that_stops_is_dropped(connect, caller, monkeypatch):
    dropped = Event()

    def endless(*_, **__):
        try:
            yield from repeat("x" * 50_000)
        finally:
            dropped.set()

    monkeypatch.setattr("apps.pages.views.account.export_games", endless)
    monkeypatch.setattr(limits, "MAX_STALL_SECONDS", 0.5)
    start_download(connect(), caller)
    eventually(dropped.is_set)


def test_a_download_that_fails_midway_does_not_pass_for_whole(site, caller, monkeypatch, caplog):
    def failing(*_, **__):
        yield from repeat("x" * 50_000, 5)
        raise OperationalError("the server went away")

    options = {
        "cookies": cookies_of(caller),
        "headers": {"Accept-Encoding": ""},
        "trust_env": False,
    }
    with monkeypatch.context() as patch:
        patch.setattr("apps.pages.views.account.export_games", failing)
        with pytest.raises(httpx.RemoteProtocolError):
            httpx.get(site.url + DOWNLOAD, **options)
    assert "the server went away" in caplog.text
    assert httpx.get(site.url + DOWNLOAD, **options).is_success
