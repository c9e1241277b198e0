import logging
from datetime import timedelta
from io import StringIO

import pytest

from apps.leagues import members
from tests.chats.steps import make_chat
from tests.support.chats import ChatEndpoint
from tests.support.times import NOON


@pytest.fixture
def wait(transactional_db, _noon, time_machine, settings):
    """The clock stands still at noon, until this moves it on. Posts are sent from threads."""
    settings.SITE_URL = "https://cards.example.org"
    time_machine.move_to(NOON, tick=False)
    return lambda **time: time_machine.shift(timedelta(**time))


@pytest.fixture
def endpoint():
    with ChatEndpoint() as endpoint:
        yield endpoint


@pytest.fixture
def other_endpoint():
    with ChatEndpoint() as endpoint:
        yield endpoint


@pytest.fixture
def chat(wait, endpoint):
    return make_chat(endpoint.address)


@pytest.fixture
def league(wait, user):
    return members.create_league(user, "The Ridge")


@pytest.fixture
def log():
    """What reaches the site's log. `caplog` also listens to loggers that are kept from it."""
    handler = logging.StreamHandler(StringIO())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)
