"""What a page's query string asks for."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.core.refusals import Malformed


def query_param(
    request: HttpRequest, name: str, field: forms.Field, fault: StrOrPromise, **details: str
) -> Any:
    """None if the address leaves it out. `fault` is filled in with `name` and `details`."""
    if not request.GET.get(name):
        return None
    try:
        return field.clean(request.GET[name])
    except ValidationError:
        raise Malformed(fault % {"name": name, **details}) from None


def page_param(request: HttpRequest, rows: range | QuerySet[Any], size: int) -> Page[Any]:
    """Past the end it gives the last page, since a board can shrink under a link."""
    fault = _("In this address, “%(name)s” must be a number from 1 up.")
    number = query_param(request, "page", forms.IntegerField(min_value=1), fault)
    return Paginator[Any](rows, size).get_page(number)
