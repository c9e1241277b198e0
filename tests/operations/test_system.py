import resource
import socket
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from apps.operations import system

UNLIMITED_ON_MACOS = 2**63 - 1


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("soft", "hard", "accepted", "expected"),
    [
        (1024, 524_288, 524_288, 524_288),
        (1024, 5000, 5000, 5000),
        (256, UNLIMITED_ON_MACOS, 10_240, 8192),
        (256, UNLIMITED_ON_MACOS, 184_320, 131_072),
        (10_000, UNLIMITED_ON_MACOS, 10_240, 10_000),
    ],
)
def test_the_limit_on_open_files_rises_as_far_as_is_accepted(
    monkeypatch, soft, hard, accepted, expected
):
    limits = [soft, hard]

    def setrlimit(_, wanted):
        if wanted[0] > accepted:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    fake = SimpleNamespace(
        RLIMIT_NOFILE=resource.RLIMIT_NOFILE, getrlimit=lambda _: limits, setrlimit=setrlimit
    )
    monkeypatch.setitem(sys.modules, "resource", fake)
    system.allow_many_sockets()
    assert limits == [expected, hard]


def test_a_port_is_refused_while_in_use_and_free_as_soon_as_its_server_leaves():
    with system.bind("127.0.0.1", 0) as first:
        first.listen()
        address = first.getsockname()
        with pytest.raises(OSError, match="in use"):
            system.bind(*address)
        with socket.create_connection(address):
            first.accept()[0].close()
    with system.bind(*address) as second:
        assert second.getsockname() == address


def test_on_windows_a_port_is_taken_exclusively(windows, monkeypatch):
    fake = Mock()
    monkeypatch.setattr(system, "socket", fake)
    listener = system.bind("127.0.0.1", 8000)
    listener.setsockopt.assert_called_once_with(fake.SOL_SOCKET, fake.SO_EXCLUSIVEADDRUSE, 1)


def test_a_command_is_quoted_for_a_posix_shell():
    assert system.command_line(["/my games/python", "manage.py"]) == "'/my games/python' manage.py"


def test_a_command_is_quoted_for_windows(windows):
    words = [r"C:\My Games\python.exe", r"C:\summit\manage.py"]
    assert system.command_line(words) == r'"C:\My Games\python.exe" C:\summit\manage.py'
