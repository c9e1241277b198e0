"""Points the settings at throwaway parts. Loaded as a plugin, so it runs before Django does.

TEST_DATABASE=postgresql runs the suite on a PostgreSQL and a Redis that it starts itself.
Each worker loads this file, and so has a data folder and servers of its own.
"""

import atexit
import os
import tempfile
from contextlib import ExitStack

import pytest

from tests.support.games import OFFERED
from tests.support.servers import Postgres, Redis

cleanup = ExitStack()
atexit.register(cleanup.close)

for name in list(os.environ):
    if name.startswith("DAILY_SUMMIT_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ.update(OFFERED)
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
os.environ["DAILY_SUMMIT_DATA_DIR"] = cleanup.enter_context(tempfile.TemporaryDirectory())

if os.environ.get("TEST_DATABASE") == "postgresql":
    try:
        os.environ["DATABASE_URL"] = cleanup.enter_context(Postgres(durable=False)).url
        os.environ["REDIS_URL"] = cleanup.enter_context(Redis()).url
    except pytest.skip.Exception as missing:
        raise pytest.UsageError(missing.msg) from None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report
