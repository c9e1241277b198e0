"""Log formats that leave secrets out, whichever library wrote the line."""

import logging
import re
from copy import copy

from django.http import HttpRequest
from pythonjsonlogger.json import JsonFormatter

# PostgreSQL's errors quote the row or the statement, which may hold a seed or a session key.
_QUOTED_DATA = re.compile(r"(DETAIL|CONTEXT|LINE \d+):.*")
_PASSWORD_IN_URL = re.compile(r"(?<=://)([^\s:/@]*):\S*@")
_FIELDS = ("asctime", "levelname", "name", "message")
_REQUEST_FIELDS = ("method", "route", "status", "milliseconds", "address")


def route_of(request: HttpRequest) -> str:
    """The pattern, since a path can hold an invitation's or a password reset's token."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


class Text(logging.Formatter):
    def __init__(self) -> None:
        super().__init__(" ".join(f"%({field})s" for field in _FIELDS))

    def format(self, record: logging.LogRecord) -> str:
        return super().format(_without_secrets(record))


class Json(JsonFormatter):
    def __init__(self) -> None:
        names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        super().__init__(_FIELDS[1:], rename_fields=names, timestamp="time")

    def format(self, record: logging.LogRecord) -> str:
        return super().format(_without_secrets(record))


def _without_secrets(record: logging.LogRecord) -> logging.LogRecord:
    """A new record, so that what libraries attach (a request, a task's arguments) stays behind."""
    record = copy(record)
    request = getattr(record, "request", None)
    if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
        path = request.path.encode("unicode_escape").decode()
        record.args = tuple(route_of(request) if arg == path else arg for arg in record.args)
    trace = logging.Formatter().formatException(record.exc_info) if record.exc_info else ""
    kept = ("name", "levelname", "created", "msecs", *_REQUEST_FIELDS)
    return logging.makeLogRecord(
        {field: value for field, value in vars(record).items() if field in kept}
        | {
            "msg": _withheld(record.getMessage()),
            "exc_text": _withheld(trace),
        }
    )


def _withheld(text: str) -> str:
    return _PASSWORD_IN_URL.sub(r"\1:(withheld)@", _QUOTED_DATA.sub(r"\1: (withheld)", text))
