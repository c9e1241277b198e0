import pytest

from tests.support.clubs import Admin


@pytest.fixture
def admin(db):
    return Admin()
