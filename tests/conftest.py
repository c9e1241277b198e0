from unittest.mock import patch

import pytest
from celery import current_app
from celery.worker import state as worker_state
from django.core.cache import caches
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.test import TransactionTestCase

from apps.accounts import mail
from apps.core import brand, limits
from apps.operations import embedded
from apps.staff.organisers import create_organiser_group
from tests.support.clients import Caller
from tests.support.factories import make_user
from tests.support.site import running_site
from tests.support.times import NOON
from tests.support.waiting import eventually

pytest_plugins = ["tests.support.pseudo_language"]


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    """The database is a throwaway one already (see environment.py), so it only needs tables."""
    with django_db_blocker.unblock():
        call_command("migrate", verbosity=0)
    with patch.object(TransactionTestCase, "_fixture_teardown", _empty_the_tables):
        yield


def _empty_the_tables(_test):
    """Django's own flush also makes every permission again, which takes longer than most tests."""
    kept = {"auth_permission", "django_content_type"}
    tables = set(connection.introspection.django_table_names(only_existing=True)) - kept
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(tables)))
    create_organiser_group(using=connection.alias)


@pytest.fixture(autouse=True)
def _fresh_cache_and_quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for cache in caches.all():
        cache.clear()
    limits.MOVES.counts.clear()
    brand.adopt(brand.Brand())


@pytest.fixture(autouse=True)
def _noon(request):
    """No real midnight, or end of a month, can fall inside a test that uses the database."""
    if {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("time_machine").move_to(NOON)


@pytest.fixture(scope="session")
def _server():
    with running_site() as site:
        yield site


@pytest.fixture
def site(_server, transactional_db):
    """The real server: `site.url`, and `site.socket(path, client)`."""
    yield _server
    # A request that a closed page left behind could deal a daily into the next test's tables.
    eventually(_server.is_idle)


@pytest.fixture
def empty_queues():
    current_app.control.purge()


@pytest.fixture
def worker(empty_queues, transactional_db):
    """A real Celery worker, as the embedded mode runs it."""
    threads = embedded.start_workers()
    yield
    worker_state.should_stop = 0
    for thread in threads:
        thread.join(60)
    worker_state.should_stop = None
    assert not any(thread.is_alive() for thread in threads)


@pytest.fixture
def delivered(mailoutbox):
    """Sends what is waiting, as the worker would, and returns all the mail so far."""

    def deliver():
        while mail.due().exists():
            mail.send_next()
        return mailoutbox

    return deliver


@pytest.fixture
def user(db):
    return make_user("ada")


@pytest.fixture
def caller(user):
    return Caller(user)


@pytest.fixture
def guest(db):
    return Caller()
