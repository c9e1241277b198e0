"""What makes the site an app on a home screen: its manifest, and the worker for being offline."""

import json
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from apps.core import brand
from apps.core.web.packed_scripts import script_response

DAY = 24 * 3600
# `--paper` in `frontend/styles/tokens.css`.
THEME_COLOURS = {"light": "#f7f4ed", "dark": "#0d1520"}


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("pages:home")
    document = {
        "id": home,
        "name": brand.name(),
        "short_name": brand.name(),
        "description": _(
            "One deal a day, the same for everyone. Play solitaire and compare your score."
        ),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": THEME_COLOURS["light"],
        "background_color": THEME_COLOURS["light"],
        "icons": [_icon("192", 192), _icon("512", 512), _icon("maskable", 512, "maskable")],
    }
    response = JsonResponse(document, content_type="application/manifest+json")
    if request.get_full_path() == request.path + brand.current().query:
        patch_cache_control(response, public=True, max_age=DAY)
    return response


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A browser checks its worker at every page. Its cache answers, until the address changes."""
    script, address = _worker(get_language(), brand.name())
    response = script_response(request, script)
    if request.get_full_path() == address:
        patch_cache_control(response, public=True, max_age=DAY)
    return response


def worker_address() -> str:
    return _worker(get_language(), brand.name())[1]


@lru_cache
def _worker(language: str, name: str) -> tuple[str, str]:
    """The offline page is part of the script, so the two can never be of different versions."""
    styles, script = _source("bundle/offline.css"), _source("bundle/offline.js")
    parts = {"styles": styles, "script": script, "scenery": _source("art/alps.svg")}
    page = render_to_string("app/offline.html", {"name": name, "language": language, **parts})
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": (
            f"default-src 'none'; style-src {_allow(styles)}; script-src {_allow(script)}; "
            "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
    }
    offline = json.dumps({"page": page, "headers": headers})
    text = f"const OFFLINE = {offline};\n{_source('bundle/worker.js')}"
    return text, f"{reverse('pages:worker')}?v={sha256(text.encode()).hexdigest()[:10]}"


def _icon(kind: str, size: int, purpose: str = "any") -> dict[str, str]:
    address = brand.current().picture(kind)
    return {"src": address, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}


def _source(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _allow(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
