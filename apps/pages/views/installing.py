"""What makes the site an app on a home screen: its manifest, and the worker for being offline."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from apps.core import brand

DAY = 24 * 3600
# `--paper` in `frontend/styles/tokens.css`.
THEME_COLOURS = {"light": "#f7f4ed", "dark": "#0d1520"}


@require_safe
@cache_control(public=True, max_age=DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("pages:home")
    icons = [_icon(name, size, "any") for size, name in brand.ICONS.items()]
    document = {
        "id": home,
        "name": brand.NAME,
        "short_name": brand.NAME,
        "description": _(
            "One deal a day, the same for everyone. Play solitaire and compare your score."
        ),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": THEME_COLOURS["light"],
        "background_color": THEME_COLOURS["light"],
        "icons": [*icons, _icon(brand.MASKABLE_ICON, 512, "maskable")],
    }
    return JsonResponse(document, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A browser checks its worker at every page. Its cache answers, until the address changes."""
    script, address = _worker(get_language())
    response = HttpResponse(script, content_type="text/javascript; charset=utf-8")
    if request.get_full_path() == address:
        patch_cache_control(response, public=True, max_age=DAY)
    return response


def worker_address() -> str:
    return _worker(get_language())[1]


@cache
def _worker(language: str) -> tuple[str, str]:
    """The offline page is part of the script, so the two can never be of different versions."""
    styles, script = _source("bundle/offline.css"), _source("bundle/offline.js")
    parts = {"styles": styles, "script": script, "scenery": _source("art/alps.svg")}
    page = render_to_string("app/offline.html", {"name": brand.NAME, "language": language, **parts})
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


def _icon(name: str, size: int, purpose: str) -> dict[str, str]:
    return {"src": static(name), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}


def _source(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _allow(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
