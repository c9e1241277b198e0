from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def qr_code(address: str) -> str:
    """As wide as its parent. It is black on white in both themes, as cameras expect."""
    label = gettext("A QR code for %(address)s") % {"address": address}
    markup = '<span class="qr-code" role="img" aria-label="{}">{}</span>'
    return format_html(markup, label, _picture(address))


@register.filter
def is_loopback(address: str) -> bool:
    """It leads each device to itself, so it is no use to a phone."""
    host = (urlsplit(address).hostname or "").removesuffix(".")
    try:
        number = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified


@lru_cache(maxsize=500)
def _picture(address: str) -> SafeString:
    """Kept, since choosing a code's mask takes longer than making the rest of a page."""
    # The least error correction gives the largest squares, which read from the back of a room.
    code = segno.make_qr(address, error="L")
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
