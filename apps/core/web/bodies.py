"""Reads the JSON object in a request's body or a socket's message."""

import json
from typing import Any

from apps.core.limits import MAX_JSON_BYTES, MAX_JSON_DEPTH
from apps.core.refusals import Malformed, TooLarge

_TOO_DEEP = f"JSON may be nested {MAX_JSON_DEPTH} levels deep at most."


def parse_body(body: bytes) -> dict[str, Any]:
    if len(body) > MAX_JSON_BYTES:
        raise TooLarge(f"A body is at most {MAX_JSON_BYTES // 1024} KiB.")
    try:
        document = json.loads(body)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except ValueError as error:
        raise Malformed(f"The body is not valid JSON: {error}.") from None
    if not isinstance(document, dict):
        raise Malformed("The body must be a JSON object.")
    if _nests_beyond(document, MAX_JSON_DEPTH):
        raise Malformed(_TOO_DEEP)
    return document


def _nests_beyond(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_beyond(child, levels - 1) for child in children)
