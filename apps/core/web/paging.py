"""`?page=` in the API. A page past the end is empty."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from apps.core.web.api import validated

PAGE_SIZE = 50
# Past the end of any list, and still a number that a database takes.
_FURTHEST = 2**31


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, default=1)


def page_of(request: Request) -> slice:
    page = validated(PageSerializer(data=request.query_params))["page"]
    skipped = min((page - 1) * PAGE_SIZE, _FURTHEST)
    return slice(skipped, skipped + PAGE_SIZE)
