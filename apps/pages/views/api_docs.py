"""The OpenAPI schema as a page. The usual viewers need inline styles, which the policy forbids."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

from apps.core import refusals
from apps.core.web.links import public_url
from apps.core.web.schema import OR

# In English, like the schema.
COMMON_REFUSALS: dict[type[refusals.Refusal], str] = {
    refusals.Malformed: "The body or the query cannot be read.",
    refusals.Forbidden: "The token is not valid or only reads, or the caller may not do this.",
    refusals.NotFound: "It does not exist, or is not the caller’s to see.",
    refusals.OtherPlayer: "The caller is not the one named in X-Player.",
    refusals.TooLarge: "The body is over 64 KiB, or has over 200 moves.",
    refusals.RateLimited: "Try again after the seconds in Retry-After.",
    refusals.Unavailable: "The site is busy. Try again in the same way.",
}


def api_docs(request: HttpRequest) -> HttpResponse:
    context = {
        "schema": _schema(),
        "api": public_url(request, "/api/v1/"),
        "common_refusals": [(kind.status, kind.code, why) for kind, why in COMMON_REFUSALS.items()],
    }
    return render(request, "api_docs/page.html", context)


@cache
def _schema() -> dict[str, Any]:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    for methods in schema["paths"].values():
        for operation in methods.values():
            operation["responses"] = dict(_uncommon(operation["responses"]))
    return dict(_for_templates(schema))


def _uncommon(responses: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    common = {f"`{kind.code}`" for kind in COMMON_REFUSALS}
    for status, response in responses.items():
        if codes := [code for code in response["description"].split(OR) if code not in common]:
            yield status, response | {"description": OR.join(codes)}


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
