import pytest

from tests.support.clients import Caller
from tests.support.factories import make_organiser


@pytest.fixture
def organiser(db):
    return Caller(make_organiser())
