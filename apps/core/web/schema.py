"""Describes routes for the OpenAPI schema."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers

from apps.core.refusals import Forbidden, OtherPlayer, Refusal, TooLarge, Unavailable

Handler = TypeVar("Handler", bound=Callable[..., Any])

OR = " or "
# What any route may answer.
ANYWHERE: list[type[Refusal]] = [Forbidden, OtherPlayer, TooLarge, Unavailable]


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField(help_text="Names the cause, in words for a player.")


class RefusalSerializer(serializers.Serializer[Any]):
    error = ErrorSerializer()


def documented(
    operation: str,
    answers: dict[int, Any],
    *refusals: type[Refusal],
    refused_with: type[RefusalSerializer] = RefusalSerializer,
    body: Any = None,
    query: Any = None,
) -> Callable[[Handler], Handler]:
    codes = defaultdict(list)
    for refusal in dict.fromkeys([*refusals, *ANYWHERE]):
        codes[refusal.status].append(f"`{refusal.code}`")
    refused = {
        status: OpenApiResponse(refused_with, OR.join(names)) for status, names in codes.items()
    }
    return extend_schema(
        operation_id=operation,
        request=body,
        parameters=[query] if query else None,
        responses=dict(sorted((answers | refused).items())),
    )
