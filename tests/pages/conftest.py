import pytest

from tests.support.times import NOON


@pytest.fixture(autouse=True)
def _noon_in_mid_march(time_machine):
    time_machine.move_to(NOON)
