"""The browser's language is the default, and a reader's choice goes before it."""

import gzip
import re
from html import unescape

import brotli
import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from apps.accounts.models import User
from apps.pages.templatetags.pages import ordinal
from tests.support.clients import Caller, refusal
from tests.support.factories import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _in_english_afterwards():
    yield
    translation.deactivate()


def browser(user=None, language="en"):
    headers = {"Accept": "text/html", "Accept-Language": language}
    return Caller(user, headers=headers, enforce_csrf_checks=True)


def language_of(page):
    return re.search('<html lang="(.*?)"', page.text)[1]


def pick(reader, page, language, **headers):
    """Presses the picker's button, as a browser with no script does."""
    assert f'form="language-form" name="language" value="{language}"' in page.text
    form = re.search('<form id="language-form".*?</form>', page.text)[0]
    fields = {
        name: unescape(value) for name, value in re.findall('name="(.*?)" value="(.*?)"', form)
    }
    return reader.post("/language/", fields | {"language": language}, headers=headers)


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("", "en"), ("es-MX,es;q=0.9", "es"), ("de-CH", "de"), ("it,fr;q=0.5", "fr"), ("ja", "en")],
)
def test_the_browsers_language_is_the_default(asked, shown):
    assert language_of(browser(language=asked).get("/")) == shown


def test_each_language_is_named_in_its_own_tongue():
    names = re.findall(r'name="language"[^>]*>(\w+)<', browser(language="de").get("/").text)
    assert names == ["English", "Español", "Deutsch", "Français"]


def test_a_choice_returns_to_its_page_and_outlasts_the_browsers_language(settings):
    reader, path = browser(language="de"), "/archive/?month=2027-03"
    reply = pick(reader, reader.get(path), "fr")
    assert reply["Location"] == path
    assert reply.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] > 300 * 24 * 3600
    assert language_of(reader.get("/boards/")) == "fr"


@pytest.mark.parametrize(
    ("referrer", "goes_to"),
    [("http://testserver/boards/", "http://testserver/boards/"), ("http://other.test/", "/races/")],
)
def test_it_returns_to_the_address_that_a_script_has_set_but_to_no_other_site(referrer, goes_to):
    reader = browser()
    assert pick(reader, reader.get("/races/"), "es", Referer=referrer)["Location"] == goes_to


def test_from_a_refused_form_it_returns_to_that_forms_page():
    reader = Caller()
    page = reader.post("/accounts/quick/", {"username": "?"}, headers={"Referer": "/races/"})
    assert pick(reader, page, "es", Referer="/accounts/quick/")["Location"] == "/races/"


@pytest.mark.parametrize("language", ["", "it", "de\0", "x" * 500])
def test_an_unknown_language_is_refused(language):
    reply = Caller().post("/language/", {"language": language})
    assert reply.status_code == 400
    assert "not offered in that language" in reply.text


def test_a_stranger_to_a_private_site_can_choose_and_gets_the_script(settings):
    settings.PRIVATE = True
    reader = browser()
    page = reader.get(pick(reader, reader.get("/", follow=True), "de")["Location"])
    assert language_of(page) == "de"
    assert reader.get(re.search('<script src="(.*?)"', page.text)[1]).status_code == 200


def test_a_players_other_devices_follow_at_no_query():
    user = make_user("ada")
    phone, laptop = browser(user), browser(user)

    def queries(reader):
        with CaptureQueriesContext(connection) as made:
            page = reader.get("/leagues/")
        return language_of(page), len(made)

    queries(laptop)
    _, usual = queries(Caller(user))
    for language in ("es", "fr"):
        pick(phone, phone.get("/leagues/"), language)
        assert queries(laptop) == (language, usual)
        assert laptop.get("/api/v1/me/", headers={"Accept": "*/*"})["Content-Language"] == language


def test_a_new_account_keeps_what_its_guest_chose():
    reader = Caller()
    reader.post("/language/", {"language": "de"})
    reader.post("/accounts/quick/", {"username": "Grace"})
    assert User.objects.get(username="Grace").language == "de"


@pytest.mark.parametrize(("chosen", "word"), [("de", "Passwort"), ("", "contraseña")])
def test_an_email_is_in_the_recipients_language_or_else_the_requests(delivered, chosen, word):
    user = make_user("ada", language=chosen)
    EmailAddress.objects.create(user=user, email="ada@example.com", verified=True)
    Caller(headers={"Accept-Language": "es"}).post(
        "/accounts/password/reset/", {"email": "ada@example.com"}
    )
    [email] = delivered()
    assert word in email.body


@pytest.mark.parametrize(
    ("language", "familiar", "formal"),
    [("es", r"\b(tu|tú)\b", r"\b([Ss]u|usted)\b"), ("de", r"\bdu\b", r"\b(Sie|Ihr\w*)\b")],
)
def test_emails_address_a_player_as_the_site_does(delivered, language, familiar, formal):
    user, address = make_user("ada", language=language), {"email": "ada@example.com"}
    Caller(user).post("/accounts/email/", address | {"action_add": ""})
    Caller().post("/accounts/password/reset/", address)
    confirmation, reset = delivered()
    assert "Daily Summit" in confirmation.body.splitlines()[0]
    for email in confirmation, reset:
        assert re.search(familiar, email.body)
        assert not re.search(formal, email.subject + email.body)


def test_a_refusal_changes_its_words_and_keeps_its_code():
    readers = [Caller(headers={"Accept-Language": each}) for each in ("", "es", "de", "fr")]
    replies = [reader.read("players/nobody/stats/") for reader in readers]
    messages = [reply.json()["error"]["message"] for reply in replies]
    assert {refusal(reply) for reply in replies} == {(404, "not_found")}
    assert messages[0] == "No player has that name."
    assert len(set(messages)) == 4


@pytest.mark.parametrize(
    ("language", "written"), [("es", "1º 2º"), ("de", "1. 2."), ("fr", "1er 2e")]
)
def test_ordinals_are_plain_text(language, written):
    with translation.override(language):
        assert f"{ordinal(1)} {ordinal(2)}" == written


@pytest.mark.parametrize(
    ("accepted", "decode"),
    [("gzip, br", brotli.decompress), ("gzip", gzip.decompress), ("", bytes)],
)
def test_a_script_is_in_its_addresss_language_and_is_kept_for_good(accepted, decode):
    address = re.search('<script src="(.*?)"', browser(language="de").get("/").text)[1]
    reply = Caller().get(address, headers={"Accept-Encoding": accepted, "Accept-Language": "fr"})
    script = decode(reply.content).decode()
    assert "immutable" in reply["Cache-Control"]
    assert not reply.cookies
    assert "Kopiert" in script
    assert '"Copied"' not in script


@pytest.mark.parametrize(
    "path", ["/bundle/play.it_1.js", "/bundle/no.de_1.js", "/bundle/play.de.js"]
)
def test_an_unknown_script_is_not_found(path):
    assert Caller().get(path).status_code == 404
