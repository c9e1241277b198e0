"""Reads the JSON object in a request's body or a socket's message."""

import json
from typing import Any

from django.utils.translation import gettext as _

from apps.core.limits import MAX_JSON_BYTES, MAX_JSON_DEPTH
from apps.core.refusals import Malformed, TooLarge


def parse_body(body: bytes) -> dict[str, Any]:
    if len(body) > MAX_JSON_BYTES:
        raise TooLarge(_("A body is at most %(size)d KiB.") % {"size": MAX_JSON_BYTES // 1024})
    try:
        document = json.loads(body)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Malformed(_("The body is not valid JSON: %(cause)s.") % {"cause": error}) from None
    if not isinstance(document, dict):
        raise Malformed(_("The body must be a JSON object."))
    might_nest = body.count(b"{") + body.count(b"[") > MAX_JSON_DEPTH
    if might_nest and _nests_beyond(document, MAX_JSON_DEPTH):
        raise _too_deep()
    return document


def _too_deep() -> Malformed:
    return Malformed(
        _("JSON may be nested %(most)d levels deep at most.") % {"most": MAX_JSON_DEPTH}
    )


def _nests_beyond(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_beyond(child, levels - 1) for child in children)
