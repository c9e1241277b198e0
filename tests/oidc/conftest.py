import pytest

from tests.support.provider import Provider


@pytest.fixture(scope="package")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture
def configure(provider, settings, db):
    """Gives the site the provider. Takes variables without their prefix."""

    def apply(**variables):
        settings.OIDC = provider.setting("http://testserver", **variables)

    apply()
    return apply
