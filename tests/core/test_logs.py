import json
import logging
import sys

import pytest
from django.db import IntegrityError

from apps.core.monitoring.logs import Json, Text

SEED = "0123456789abcdef"


@pytest.mark.parametrize("formatter", [Text(), Json()])
@pytest.mark.parametrize(
    "quote", [f"DETAIL:  Failing row contains (1, {SEED}).", f"LINE 1: ...VALUES ('{SEED}')"]
)
def test_what_the_database_quotes_is_withheld(formatter, quote):
    try:
        raise IntegrityError(f"a constraint failed\n{quote}")
    except IntegrityError as error:
        fields = {"msg": "Task raised %r", "args": (error,), "exc_info": sys.exc_info()}
    line = formatter.format(logging.makeLogRecord(fields | {"data": {"exc": quote}}))
    assert SEED not in line
    assert line.count("a constraint failed") >= 2


def test_a_json_record_is_one_line_whatever_it_says():
    line = Json().format(logging.makeLogRecord({"msg": 'two\n"lines", 100%', "status": 200}))
    assert "\n" not in line
    assert json.loads(line).items() >= {"message": 'two\n"lines", 100%', "status": 200}.items()
