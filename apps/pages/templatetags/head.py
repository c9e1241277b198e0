"""What `base.html` puts in a page's <head>."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def bundle(name: str) -> str:
    """A screen's script and stylesheet, as named in `frontend/build.mjs`."""
    return _bundle(name, get_language())


@cache
def _bundle(name: str, language: str) -> str:
    files = {"script": f"bundle/{name}.js", "styles": f"bundle/{name}.css"}
    return render_to_string("parts/bundle.html", {"language": language, **files})
