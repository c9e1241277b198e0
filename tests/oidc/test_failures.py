"""Each failure has a page with a way on, and a line in the log."""

import socket
from dataclasses import replace

import pytest

from apps.accounts.models import User
from apps.core.server import threads
from config.urls import pool_for
from tests.oidc.steps import NAME_PAGE, answer, arrive, join, set_off, signed_in_as
from tests.support.clients import Caller
from tests.support.ports import free_port

pytestmark = pytest.mark.usefixtures("configure")

LOGIN = "/accounts/oidc/login/?next=/boards/"


@pytest.fixture
def explains(caplog, settings):
    def check(page, advice, cause):
        assert advice in page.text
        assert f'href="{LOGIN}"' in page.text
        (line,) = (record.message for record in caplog.records if "oidc" in record.name)
        assert cause in line
        assert settings.OIDC.client_secret not in line + page.text

    return check


def test_a_refusal(guest, explains):
    page = guest.get(answer(set_off(guest), action="deny"))
    explains(page, "Acme ID did not let you in", "access_denied")


def test_a_wrong_secret(configure, guest, explains):
    configure(CLIENT_SECRET="not-the-secret")
    explains(arrive(guest, "1"), "could not agree", "Check the client's ID and secret")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/realms/none", "404"),
        ("/?/.well-known/", "not OpenID"),
        ("/jwks?/.well-known/", "not OpenID"),
    ],
)
def test_a_wrong_address(provider, settings, guest, explains, path, cause):
    settings.OIDC = replace(settings.OIDC, discovery_url=provider.url + path)
    explains(guest.get(LOGIN), "could not agree", cause)


def test_a_provider_that_goes_down_midway(settings, guest, explains):
    back = answer(set_off(guest), sub="1")
    settings.OIDC = replace(settings.OIDC, discovery_url=f"http://127.0.0.1:{free_port()}")
    explains(guest.get(back), "Acme ID is not answering", "refused")


def test_a_provider_that_never_answers(configure, settings, guest, explains):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(URL=f"http://127.0.0.1:{silent.getsockname()[1]}")
        explains(guest.get(LOGIN), "Acme ID is not answering", "timed out")


def test_only_what_waits_for_the_provider_shares_its_threads():
    for method, step in (("GET", "login"), ("GET", "callback"), ("POST", "connect")):
        assert pool_for(method, f"/accounts/oidc/{step}/") is threads.PROVIDER
    assert pool_for("POST", NAME_PAGE) is threads.PAGES


def test_back_to_the_provider_to_be_someone_else(guest, explains):
    guest.get(answer(address := set_off(guest), sub="1"))
    explains(guest.get(answer(address, sub="2")), "already used", "used before")


def test_back_onto_a_used_answer_once_signed_in(guest):
    join("1", "bo")
    guest.get(back := answer(set_off(guest), sub="1"))
    page = guest.get(back).text
    assert "You are already signed in" in page
    assert 'href="/boards/">Continue' in page


def test_an_answer_is_good_only_in_the_browser_that_asked(guest):
    join("1", "bo")
    back, other = answer(set_off(guest), sub="1"), Caller()
    set_off(other)
    assert other.get(back).status_code == 400
    assert guest.get(back).url == "/boards/"
    for client in (other, Caller()):
        assert client.get(back).status_code == 400
        assert not signed_in_as(client)


def test_a_double_tap_at_the_provider_signs_in_though_the_first_reply_is_dropped(guest):
    join("1", "bo")
    address, dropped = set_off(guest), Caller()
    dropped.cookies.load({name: cookie.value for name, cookie in guest.cookies.items()})
    dropped.get(answer(address, sub="1"))
    assert guest.get(answer(address, sub="1"))["Location"] == "/boards/"
    assert signed_in_as(guest) == "bo"


def test_either_of_two_tabs_can_finish(guest):
    first, _second = set_off(guest, "/archive/"), set_off(guest)
    guest.get(answer(first, sub="1"))
    assert guest.post(NAME_PAGE, {"username": "bo"}).url == "/archive/"


def test_signing_in_elsewhere_meanwhile_connects_nothing(guest):
    back = answer(set_off(guest), sub="1")
    guest.post("/accounts/quick/", {"username": "bo"})
    assert "Connect Acme ID" in guest.get(back).text
    assert User.objects.get().is_name_only
