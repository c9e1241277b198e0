"""`serve --room`. Every address that is bound here is a loopback one, and none is looked up."""

import re
import socket
from datetime import timedelta
from ipaddress import IPv4Address
from unittest.mock import MagicMock

import pytest
import segno
from django.core.management import CommandError, call_command

from apps.accounts.models import Invitation
from apps.operations import room, terminal_qr
from tests.support.ports import free_port

LINK = "http://192.168.100.200:8000/accounts/invitation/0123456789abcdefghijkl/"


@pytest.fixture(autouse=True)
def network(monkeypatch, settings):
    """Stands in for the system's. The settings that a room moves are put back afterwards."""
    settings.SITE_URL = ""
    stand_in = MagicMock(SOCK_DGRAM=socket.SOCK_DGRAM)
    monkeypatch.setattr(room, "socket", stand_in)

    def has(route, named=()):
        probe = stand_in.socket.return_value.__enter__.return_value
        probe.connect.side_effect = None if route else OSError("Network is unreachable")
        probe.getsockname.return_value = route, 50_000
        stand_in.socket.return_value.__exit__.return_value = False
        stand_in.gethostbyname_ex.side_effect = [("laptop", [], named) if named else OSError()]

    return has


@pytest.mark.parametrize(
    ("route", "named", "found"),
    [
        ("192.168.1.20", ["172.17.0.1"], "192.168.1.20"),
        (None, ["127.0.1.1", "10.42.0.1"], "10.42.0.1"),
        ("93.184.216.34", ["10.0.0.5"], "10.0.0.5"),
    ],
)
def test_the_address_is_found(network, route, named, found):
    network(route, named)
    assert str(room.address_for("")) == found


@pytest.mark.parametrize(
    ("route", "named", "said"),
    [
        (None, [], "no address on a local network"),
        (None, ["127.0.1.1"], "no address on a local network"),
        ("93.184.216.34", [], "use --room 93.184.216.34"),
    ],
)
def test_with_no_local_address_it_says_what_to_do(network, route, named, said):
    network(route, named)
    with pytest.raises(CommandError, match=said):
        room.address_for("")


@pytest.mark.parametrize(
    "typed", ["laptop", "0.0.0.0", "224.0.0.1", "10.0.0.5:8000", "http://10.0.0.5", "10.0.0", "::1"]
)
def test_what_is_no_address_of_a_machine_is_refused(typed):
    with pytest.raises(CommandError, match="IPv4 address alone"):
        room.address_for(typed)


def test_a_room_does_not_overrule_the_sites_own_address(settings):
    settings.SITE_URL = "https://cards.example.org"
    with pytest.raises(CommandError, match=r"DAILY_SUMMIT_URL says .* would put it at http://127"):
        call_command("serve", "--room= 127.0.0.2 ", f"--port={free_port()}")
    settings.SITE_URL = "http://127.0.0.2"
    room.move_site_to(IPv4Address("127.0.0.2"), 80)
    assert settings.SITE_URL == "http://127.0.0.2"


def test_an_open_site_needs_no_invitation(db):
    room.move_site_to(IPv4Address("127.0.0.2"), 8000)
    link, [warning] = room.way_in()
    assert (link, Invitation.objects.count()) == ("http://127.0.0.2:8000/", 0)
    assert "plain HTTP" in warning


def test_a_restart_keeps_the_invitation_while_it_has_time_and_uses_left(db, settings, time_machine):
    settings.INVITATION_ONLY = True
    first, notes = room.way_in()
    assert "admits 200 people until" in notes[1]
    time_machine.shift(timedelta(hours=5))
    assert room.way_in()[0] == first
    time_machine.shift(timedelta(hours=2))
    second = room.way_in()[0]
    Invitation.objects.update(uses_left=0)
    assert len({first, second, room.way_in()[0]}) == 3


def as_shown(lines, *, is_dark_terminal):
    """Whether each half of each character is dark, as a terminal would paint it."""
    rows = []
    for line in lines:
        ink, paper, upper, lower = not is_dark_terminal, is_dark_terminal, [], []
        for codes, character in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            for part, colour in re.findall(r"([34])8;5;(\d+)", codes):
                is_dark = {"16": True, "231": False}[colour]
                ink, paper = (is_dark, paper) if part == "3" else (ink, is_dark)
            if character:
                upper.append(ink if character in "▀█" else paper)
                lower.append(ink if character in "▄█" else paper)
        rows += [upper, lower]
    return rows


@pytest.mark.parametrize("is_dark_terminal", [True, False])
@pytest.mark.parametrize(("encoding", "scale"), [("utf-8", 1), ("cp437", 1), ("cp1252", 2)])
def test_the_code_is_black_on_white_on_any_terminal(encoding, scale, is_dark_terminal):
    lines = terminal_qr.draw(LINK, encoding=encoding, has_colour=True)
    "".join(lines).encode(encoding)
    shown = as_shown(lines, is_dark_terminal=is_dark_terminal)
    code = [list(row) for row in segno.make_qr(LINK, error="L").matrix_iter(scale, border=3)]
    assert shown[: len(code)] == code
    assert len(shown[0]) <= 80
    assert all(line.endswith("\x1b[0m") for line in lines)


def test_a_terminal_without_colours_gets_no_escapes():
    plain = terminal_qr.draw(LINK, encoding="utf-8", has_colour=False)
    assert set("".join(plain)) == set(" ▀▄█")
    assert terminal_qr.draw(LINK, encoding="ascii", has_colour=False) == []
