import json

import pytest

from apps.engine.records import RefusedRecord, replay_record
from tests.support.vectors import REPLAYS


@pytest.mark.parametrize("row", REPLAYS, ids=range(len(REPLAYS)))
def test_agrees_with_the_independent_implementation(row):
    if "error_at" in row["expect"]:
        with pytest.raises(RefusedRecord) as refused:
            replay_record(json.dumps(row))
        assert refused.value.answer["error_at"] == row["expect"]["error_at"]
    else:
        playthrough = replay_record(json.dumps(row))
        assert playthrough.position.view() == row["expect"]
        if "legal" in row:
            assert [move for move in playthrough.legal() if move != "u"] == row["legal"]
