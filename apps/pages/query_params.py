"""What a page's query string asks for."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.core.refusals import Malformed


def query_param(request: HttpRequest, name: str, field: forms.Field, wanted: str) -> Any:
    """None if the address leaves it out."""
    if not request.GET.get(name):
        return None
    try:
        return field.clean(request.GET[name])
    except ValidationError:
        raise Malformed(f"In this address, “{name}” must be {wanted}.") from None


def page_param(request: HttpRequest, rows: range | QuerySet[Any], size: int) -> Page[Any]:
    """Past the end it gives the last page, since a board can shrink under a link."""
    number = query_param(request, "page", forms.IntegerField(min_value=1), "a number from 1 up")
    return Paginator[Any](rows, size).get_page(number)
