"""Serving a room over the local network: the address, and the link that gets people in."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv4Address

from django.conf import settings
from django.core.management.base import CommandError
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import Invitation
from apps.core import clock
from apps.races.models import MAX_RACERS

EXAMPLE = "--room 192.168.1.20"
INVITATION_NOTE = "serve --room"
INVITATION_LIFE = timedelta(hours=12)


def address_for(typed: str) -> IPv4Address:
    """The one that was typed, or else this machine's on its network."""
    return _read(typed.strip()) if typed.strip() else _find()


def move_site_to(address: IPv4Address, port: int) -> None:
    """As `DAILY_SUMMIT_URL` would, had the address been known when the settings were read."""
    url = f"http://{address}" if port == 80 else f"http://{address}:{port}"
    if settings.SITE_URL not in ("", url):
        raise CommandError(
            f"DAILY_SUMMIT_URL says that the site is at {settings.SITE_URL}, but --room would put "
            f"it at {url}. Unset the variable, or leave out --room."
        )
    settings.SITE_URL, settings.CSRF_TRUSTED_ORIGINS = url, [url]
    settings.ALLOWED_HOSTS = [str(address), *settings.ALLOWED_HOSTS]


def way_in() -> tuple[str, list[str]]:
    """The link for the room, and what its host should know of it."""
    notes = ["The link is plain HTTP: others on this network can read what is sent, passwords too."]
    if not settings.INVITATION_ONLY:
        return f"{settings.SITE_URL}/", notes
    invitation = _invitation()
    notes.append(
        f"It is an invitation, which admits {invitation.uses_left} people until "
        f"{timezone.localtime(invitation.expires_at):%Y-%m-%d %H:%M %Z}. "
        "To end it sooner, delete it under Invitations in the admin."
    )
    return settings.SITE_URL + reverse("invitation", args=[invitation.token]), notes


def _invitation() -> Invitation:
    """A restart keeps the code that is already on the wall, unless it has little time left."""
    own = Invitation.objects.usable().filter(note=INVITATION_NOTE)
    return own.filter(expires_at__gt=clock.now() + INVITATION_LIFE / 2).last() or own.create(
        note=INVITATION_NOTE, uses_left=MAX_RACERS, expires_at=clock.now() + INVITATION_LIFE
    )


def _read(typed: str) -> IPv4Address:
    with suppress(ValueError):
        address = IPv4Address(typed)
        if not (address.is_unspecified or address.is_multicast or address.is_reserved):
            return address
    raise CommandError(
        f"--room has {typed!r}. Give this machine's IPv4 address alone, as in {EXAMPLE}, "
        "or nothing to have it found."
    )


def _find() -> IPv4Address:
    """Never a public address unasked, since the whole internet would be the room."""
    public = None
    for address in map(IPv4Address, own_addresses()):
        if address.is_global:
            public = public or address
        elif not (address.is_loopback or address.is_unspecified):
            return address
    if public:
        raise CommandError(
            f"This machine's address, {public}, is a public one, which anyone on the internet "
            f"may reach. To serve plain HTTP there all the same, use --room {public}."
        )
    raise CommandError(
        "This machine has no address on a local network. Join the room's Wi-Fi, "
        f"or give the address, as in {EXAMPLE}."
    )


def own_addresses() -> Iterator[str]:
    """The likeliest first."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        # This only chooses a route. Nothing is sent, and the address is one kept for examples.
        probe.connect(("192.0.2.1", 9))
        yield probe.getsockname()[0]
    # A network with no way out, such as a laptop's own hotspot, has no such route.
    with suppress(OSError, UnicodeError):
        yield from socket.gethostbyname_ex(socket.gethostname())[2]
