"""The OpenAPI schema as a page. The usual viewers need inline styles, which the policy forbids."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator


def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs/page.html", {"schema": _schema()})


@cache
def _schema() -> dict[str, Any]:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return dict(_for_templates(schema))


def _for_templates(node: Any) -> Any:
    """Renames the keys that a template cannot spell, or would take for a dict's own method."""
    if isinstance(node, list):
        return [_for_templates(child) for child in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return {"named": node["$ref"].rpartition("/")[2]}
    spellings = {"application/json": "json", "items": "element"}
    return {spellings.get(key, key): _for_templates(child) for key, child in node.items()}
