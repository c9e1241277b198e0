"""How an open page can tell that the site has been upgraded under it."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from apps.core.server.static import digest_of_sources

HEADER = "X-Version"


@cache
def current() -> str:
    """It changes with any script, style or picture, and with the script's translations."""
    digest = sha256(digest_of_sources().encode())
    for folder in settings.LOCALE_PATHS:
        for catalogue in sorted(Path(folder).glob("*/LC_MESSAGES/djangojs.mo")):
            digest.update(catalogue.read_bytes())
    return digest.hexdigest()[:10]


def version(request: HttpRequest) -> HttpResponse:
    """For a page that has had no reply lately. Like every reply, this one gets the header."""
    return HttpResponse(status=204)
