"""The site's logo and notice, as an admin has set them."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

from apps.core import brand

register = template.Library()

# A longer one is set smaller, on two lines if it needs them.
SHORT_NAME = 16


@register.simple_tag
def site_link() -> str:
    return _link(brand.current())


@register.simple_tag
def site_picture(kind: str) -> str:
    return brand.current().picture(kind)


@register.simple_tag(takes_context=True)
def site_notice(context: Context) -> str:
    if not (notice := brand.current().notice):
        return ""
    # The page of an outage has no user.
    if settings.PRIVATE and not getattr(context.get("user"), "is_authenticated", False):
        return ""
    return format_html('<p class="site-notice" dir="auto">{}</p>', notice)


@lru_cache(1)
def _link(site: brand.Brand) -> str:
    return format_html(
        '<a class="brand" href="{}"><img src="{}" alt="" width="{}" height="{}">'
        '<bdi class="{}">{}</bdi></a>',
        reverse("pages:home"),
        site.picture("header"),
        site.logo_width,
        brand.HEADER_HEIGHT,
        "long" if len(site.name) > SHORT_NAME else "",
        site.name,
    )
