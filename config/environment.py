"""Reads the operator's variables, and names the one that is wrong."""

import os
import re
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from environ import Env
from filelock import FileLock
from redis.connection import parse_url as parse_redis_url

T = TypeVar("T")

_EXAMPLES = {
    "DATABASE_URL": "postgres://user:password@host/name",
    "REDIS_URL": "redis://host/0",
    "EMAIL_URL": "smtp+tls://user:password@host:587",
}


def secret(name: str) -> str:
    """Quotes and all, since another reading would change a key that is in use."""
    return os.environ.get(name, "").strip()


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as Compose and systemd pass them."""
    value = secret(name)
    if len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”", "‘’"):
        raise ImproperlyConfigured(f"{name} is in quotes, which would be part of it. Remove them.")
    return value or default


def folder(name: str, default: str, *, is_written: bool = True) -> Path:
    """Made if it is missing."""
    typed = text(name, default)
    try:
        path = Path(typed).expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise ImproperlyConfigured(f"{name}: cannot make the folder {typed}. {error}") from None
    if is_written and not os.access(path, os.W_OK | os.X_OK):
        raise ImproperlyConfigured(f"{name}: this user cannot write in {path}.")
    return path


def cookie_prefix(name: str) -> str:
    prefix = text(name)
    if not re.fullmatch(r"[A-Za-z0-9_-]*", prefix):
        raise ImproperlyConfigured(f"{name} is {prefix!r}. Use letters, digits, _ and - only.")
    return prefix


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def addresses(name: str) -> list[str]:
    """Parted by spaces, lines, commas or semicolons. An address may hold those last two itself."""
    parts = re.split(r"\s+|[,;]+(?=[\"']?\w+://)", text(name))
    return list(dict.fromkeys(filter(None, (part.strip(",;\"'") for part in parts))))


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
    advice = "Use a scheme and a host only, such as https://cards.example.org."
    if "@" in typed:
        raise ImproperlyConfigured(f"{name} holds a user or a password. {advice}")
    try:
        url = urlsplit(typed.lower())
        host = (url.hostname or "").removesuffix(".").encode("idna").decode()
        port = "" if url.port in (None, 443 if url.scheme == "https" else 80) else f":{url.port}"
    except ValueError:
        raise ImproperlyConfigured(f"{name} is {typed!r}. {advice}") from None
    if url.scheme not in ("http", "https") or not host or url.path.strip("/"):
        raise ImproperlyConfigured(f"{name} is {typed!r}. {advice}")
    host = f"[{host}]" if ":" in host else host
    if not split_domain_port(host)[0]:
        raise ImproperlyConfigured(
            f"{name} is {typed!r}. A host's name has only letters, digits, dots and hyphens."
        )
    return f"{url.scheme}://{host}{port}"


def database(name: str) -> dict[str, Any]:
    """Empty if it is unset."""
    schemes = [s for s, engine in Env.DB_SCHEMES.items() if "postg" in engine or "sqlite" in engine]
    return _address(name, schemes, Env.db_url_config) if text(name) else {}


def email(name: str) -> dict[str, Any]:
    parse = Env.email_url_config
    return dict(_address(name, Env.EMAIL_SCHEMES, parse) if text(name) else parse("consolemail://"))


def redis_url(name: str) -> str:
    return _address(name, ("redis", "rediss", "unix"), _checking_certificates) if text(name) else ""


def _checking_certificates(address: str) -> str:
    """Left to itself, Celery would accept any certificate for `rediss://`."""
    parse_redis_url(address)  # type: ignore[no-untyped-call]
    url = urlsplit(address)
    if url.scheme != "rediss":
        return address
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(url.query))
    return url._replace(query=urlencode(options)).geturl()


def _address(name: str, schemes: Collection[str], parse: Callable[[str], T]) -> T:
    """Such an address may hold a password, so no message repeats any part of it."""
    # None of these has a fragment, so the sign can only belong to a password.
    address = text(name).replace("#", "%23")
    scheme, _, rest = address.partition("://")
    if scheme.lower() not in schemes:
        raise ImproperlyConfigured(f"{name} must look like {_EXAMPLES[name]}.")
    # With a / or a ? in a password, the start of that password would be taken for a port.
    if not re.match(r"[^/?]+/[^?]*@|[^/?]*:[^?]*\?[^=]*=*@", rest):
        with suppress(ValueError):
            return parse(address)
    raise ImproperlyConfigured(
        f"{name} cannot be read. Check the port, and percent-encode any / ? [ or ] in the "
        "password: / is %2F."
    )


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
