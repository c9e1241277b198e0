from datetime import timedelta

import pytest

from tests.races.racing import callers
from tests.support.pool import fill_pool
from tests.support.times import NOON


@pytest.fixture(autouse=True)
def wait(db, _noon, time_machine):
    """The clock stands still at noon, until this moves it on by so many seconds."""
    time_machine.move_to(NOON, tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


@pytest.fixture
def deals(wait):
    return fill_pool("summit") + fill_pool("sunflower")


@pytest.fixture
def ada(wait):
    return callers("ada")[0]


@pytest.fixture
def ben(wait):
    return callers("ben")[0]


@pytest.fixture
def cy(wait):
    return callers("cy")[0]
