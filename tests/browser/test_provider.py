"""Sign-in through a real provider, whose page is on another origin than its issuer."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from apps.accounts.models import User
from tests.support.factories import make_daily
from tests.support.provider import NAME, Provider, sign_in_at_provider

BUTTON = f"Sign in with {NAME}"


@pytest.fixture(scope="module")
def _provider():
    with Provider() as running:
        yield running


@pytest.fixture
def provider(_provider, site, settings):
    settings.OIDC = _provider.setting(site.url)
    return _provider


def test_a_colleague_is_refused_tries_again_and_comes_back_to_the_daily(
    provider, site, new_page, check_page
):
    make_daily()
    provider.add("7", preferred_username="ana@example.org")
    page, hosts = new_page(width=390, height=664, tolerate="status of 403"), set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto("/daily/summit/")
    page.get_by_role("link", name=BUTTON).dblclick()
    page.get_by_role("button", name="Deny").click()
    expect(page.get_by_text(f"{NAME} did not let you in")).to_be_visible()
    page.get_by_role("link", name="Try again").click()
    sign_in_at_provider(page, "7")
    expect(page.get_by_label("Your name")).to_have_value("ana")
    check_page(page)
    page.get_by_role("button", name="Use this name").dblclick()
    expect(page).to_have_url(f"{site.url}/daily/summit/")
    assert User.objects.get().username == "ana"
    assert hosts - {None} == {"127.0.0.1", "localhost"}


def test_the_policy_lets_a_player_connect(provider, new_page, user):
    page = new_page(user)
    page.goto("/account/")
    page.get_by_role("button", name=f"Connect {NAME}").click()
    sign_in_at_provider(page, "ada@example.org")
    expect(page.get_by_text("Connected as ada@example.org.")).to_be_visible()


def test_a_provider_that_has_stopped(provider, new_page, check_page):
    page = new_page(tolerate="status of 503")
    page.goto("/accounts/login/")
    provider.stop()
    try:
        page.get_by_role("link", name=BUTTON).click()
        expect(page.get_by_text(f"{NAME} is not answering.")).to_be_visible()
        check_page(page)
    finally:
        provider.start()
