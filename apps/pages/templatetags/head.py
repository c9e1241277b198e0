"""What `base.html` puts in a page's <head>."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from apps.core import brand
from apps.core.web import version
from apps.pages import scripts
from apps.pages.views.installing import THEME_COLOURS, worker_address

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return brand.name()


@register.simple_block_tag
def keep(content: str) -> str:
    """For a block whose text is needed twice, the second time in an attribute."""
    return SafeString(content.strip().replace('"', "&quot;"))


@register.simple_tag
def script_address(name: str) -> str:
    return scripts.address(name)


@register.simple_tag
def bundle(name: str) -> str:
    """A screen's script and stylesheet, as named in `frontend/build.mjs`, and what all share."""
    return _bundle(name, get_language(), brand.current())


@lru_cache
def _bundle(name: str, language: str, site: brand.Brand) -> str:
    """`language` is the active one, and is here to be part of the cache's key."""
    context = {
        "script": scripts.address(name),
        "styles": f"bundle/{name}.css",
        "version": version.current(),
        "worker": worker_address(),
        "theme_colours": THEME_COLOURS,
        "site": site,
        "icon": site.picture("tab"),
        "apple_icon": site.picture("apple"),
    }
    return render_to_string("parts/bundle.html", context)
