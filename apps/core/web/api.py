"""Makes Django REST framework read and refuse the way the API promises."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.core.exceptions import SuspiciousOperation
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.monitoring.outages import DATABASE_OUTAGES, database_refusal
from apps.core.refusals import Malformed, Refusal
from apps.core.web.bodies import parse_body


class LimitedJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return parse_body(stream.read())


class AlwaysJSON(BaseContentNegotiation):
    """JSON in and out, whatever the headers say: `curl -d` labels its body as a form."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def validated(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    if not serializer.is_valid():
        field, errors = next(iter(serializer.errors.items()))
        problem = errors[0] if isinstance(errors, list) else _("Not valid.")
        raise Malformed(f'"{field}": {problem}')
    return dict(serializer.validated_data)


def refusal_response(refusal: Refusal, **extra: Any) -> Response:
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
    return Response(refusal.document() | extra, refusal.status, headers=headers)


def refuse(error: Exception, context: Mapping[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return refusal_response(error)
    if isinstance(error, DATABASE_OUTAGES):
        return refusal_response(database_refusal(error))
    if isinstance(error, SuspiciousOperation):
        return refusal_response(Malformed(str(error)))
    if isinstance(error, exceptions.APIException):
        document = {"error": {"code": error.default_code, "message": str(error.detail)}}
        return Response(document, error.status_code)
    return None
