"""Reads the variables for sign-in through a provider. No message repeats a value."""

from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

from config import environment

PREFIX = "DAILY_SUMMIT_OIDC_"
NEEDED = ("URL", "CLIENT_ID", "CLIENT_SECRET")
DISCOVERY = "/.well-known/openid-configuration"
# allauth's column for it.
MAX_ISSUER_LENGTH = 200


@dataclass(frozen=True)
class Provider:
    name: str
    # Stored with each identity, since another provider may know someone else by the same id.
    issuer: str
    discovery_url: str
    client_id: str
    client_secret: str = field(repr=False)
    is_only_way: bool = False
    admits_all: bool = False


def provider() -> Provider | None:
    given = {name: environment.text(PREFIX + name) for name in NEEDED}
    is_only_way = environment.switch(f"{PREFIX}ONLY", default=False)
    admits_all = environment.switch(f"{PREFIX}ADMITS_ALL", default=False)
    if not any([*given.values(), is_only_way, admits_all]):
        return None
    if missing := [PREFIX + name for name in NEEDED if not given[name]]:
        raise ImproperlyConfigured(f"Sign-in through a provider also needs {', '.join(missing)}.")
    url = _address(given["URL"])
    issuer = f"{url.scheme}://{url.netloc}{url.path}"
    if len(issuer) > MAX_ISSUER_LENGTH:
        raise ImproperlyConfigured(f"{PREFIX}URL is over {MAX_ISSUER_LENGTH} characters long.")
    return Provider(
        name=environment.text(f"{PREFIX}NAME", url.hostname or ""),
        issuer=issuer,
        discovery_url=url._replace(path=url.path + DISCOVERY).geturl(),
        client_id=given["CLIENT_ID"],
        client_secret=given["CLIENT_SECRET"],
        is_only_way=is_only_way,
        admits_all=admits_all,
    )


def _address(typed: str) -> SplitResult:
    """One spelling for the issuer and for its discovery document."""
    with suppress(ValueError):
        url = urlsplit(typed if ":/" in typed else f"https://{typed}")
        usual_port = {"http": 80, "https": 443}.get(url.scheme)
        is_plain = "@" not in url.netloc and len(typed.split()) == 1 and url.port != 0
        if usual_port and url.hostname and is_plain:
            return url._replace(
                netloc=url.netloc.lower().removesuffix(f":{usual_port}"),
                path=url.path.rstrip("/").removesuffix(DISCOVERY).rstrip("/"),
                fragment="",
            )
    raise ImproperlyConfigured(
        f"{PREFIX}URL must be the provider's issuer, such as https://id.example.org/realms/staff."
    )
