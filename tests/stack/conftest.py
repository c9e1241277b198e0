import pytest

from tests.stack.rig.sites import Deployed, Site
from tests.support.times import NOON


@pytest.fixture(scope="session")
def noon():
    """Sites start at this time, so that the real midnight cannot fall inside a test."""
    return NOON


@pytest.fixture(scope="module")
def deployed(noon):
    with Deployed(now=noon) as site:
        yield site


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    for site in item.funcargs.values() if report.failed else ():
        if isinstance(site, Site):
            report.sections.append(("The site's logs", site.logs()))
    return report
