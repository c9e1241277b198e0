from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else, even when this request came by a private one."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
