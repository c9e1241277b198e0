from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else, even when this request came by a private one."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def site_url() -> str:
    """For links that are made outside any request."""
    return settings.SITE_URL or str(cache.get("local_url", "http://localhost:8000"))


def note_local_url(url: str) -> None:
    cache.set("local_url", url, timeout=None)
