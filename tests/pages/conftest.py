from datetime import UTC, datetime

import pytest


@pytest.fixture(autouse=True)
def _noon_in_mid_march(time_machine):
    time_machine.move_to(datetime(2027, 3, 15, 12, tzinfo=UTC))
