"""Reads the operator's variables, and names the one that is wrong."""

import os
import secrets
from collections.abc import Collection
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as Compose and systemd pass them."""
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def choice(name: str, options: Collection[str], default: str) -> str:
    return _among(name, text(name, default).lower(), options)


def choices(name: str, options: Collection[str]) -> list[str]:
    typed = words(name, ",".join(options)) or [text(name)]
    chosen = {_among(name, word.lower(), options) for word in typed}
    return [option for option in options if option in chosen]


def switch(name: str, *, default: bool) -> bool:
    on, off = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
    return choice(name, on + off, "on" if default else "off") in on


def networks(name: str) -> list[str]:
    try:
        return [str(ip_network(word)) for word in words(name)]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name}: {error}. List addresses or networks, such as 127.0.0.1,10.0.0.0/8."
        ) from None


def time_zone(name: str) -> str:
    typed = text(name, "UTC")
    if typed == "UTC":
        return typed
    zones = {zone.lower(): zone for zone in available_timezones()}
    if typed.lower() not in zones:
        raise ImproperlyConfigured(f"{name} is {typed!r}. Use a zone name, such as Europe/Paris.")
    return zones[typed.lower()]


def origin(name: str) -> str:
    """A scheme and a host, spelled as a browser sends them."""
    typed = text(name)
    if not typed:
        return ""
    url = urlsplit(typed.lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            f"{name} is {typed!r}. Use a scheme and a host only, such as https://cards.example.org."
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"


def redis_url(name: str) -> str:
    """Left to itself, Celery would accept any certificate for `rediss://`."""
    url = urlsplit(text(name))
    if url.scheme != "rediss":
        return text(name)
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(url.query))
    return url._replace(query=urlencode(options)).geturl()


def stored_secret(path: Path) -> str:
    """Made on first use. The lock keeps processes that start together on one secret."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()


def _among(name: str, value: str, options: Collection[str]) -> str:
    if value not in options:
        raise ImproperlyConfigured(f"{name} has {value!r}. Choose from: {', '.join(options)}.")
    return value
