from functools import cache

from django import template
from django.conf import settings
from django.middleware.csrf import get_token
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Each under its own name, which Django's tag would translate."""
    return list(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def language_form(context: Context) -> str:
    """The form that `languages/picker.html` sends. It stands apart, so that can be cached."""
    if (request := context.get("request")) is None:
        return ""
    if request.method == "POST":  # Its address may have no page, so go back to the form's.
        way_back = "next", request.headers.get("Referer", "")
    else:
        way_back = "page", request.get_full_path()
    return format_html(
        '<form id="language-form" method="post" action="{}" hidden>'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}"></form>',
        _address(),
        get_token(request),
        *way_back,
    )


@cache
def _address() -> str:
    return reverse("set_language")
