"""On the real server. `tests/browser/test_forms_twice.py` presses each form in a browser."""

import re

import httpx
import pytest

from apps.accounts.models import User
from apps.leagues.models import League
from tests.support.factories import PASSWORD
from tests.support.waiting import at_once

SIGN_UP = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def browser(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        yield client


def shown(browser, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def post(browser, path, form, cookies):
    """Leaves the browser's own cookies alone, as an answer that it dropped would."""
    address = browser.base_url.join(path)
    return httpx.post(address, data=form, cookies=cookies, trust_env=False, timeout=60)


def test_sign_ups_at_once_make_one_account_and_each_gets_its_session(browser):
    form, cookies = shown(browser, "/accounts/signup/", **SIGN_UP), dict(browser.cookies)
    answers = at_once(*[lambda: post(browser, "/accounts/signup/", form, cookies)] * 3)
    assert [answer.status_code for answer in answers] == [302] * 3
    assert len({answer.cookies["sessionid"] for answer in answers}) == User.objects.count() == 1

    # The first answer may also have arrived, and changed the CSRF cookie.
    late = post(browser, "/accounts/signup/", form, dict(answers[0].cookies))
    assert late.headers["Location"] == answers[0].headers["Location"]


def test_another_browser_is_not_given_the_answer(browser):
    form = shown(browser, "/accounts/signup/", **SIGN_UP)
    assert browser.post("/accounts/signup/", data=form).status_code == 302
    for cookies in ({}, {"csrftoken": "a" * 32}):
        answer = post(browser, "/accounts/signup/", form, cookies)
        assert (answer.status_code, "sessionid" in answer.cookies) == (403, False)


def test_other_fields_or_a_new_showing_of_the_form_act_again(browser):
    browser.post("/accounts/signup/", data=shown(browser, "/accounts/signup/", **SIGN_UP))
    form = shown(browser, "/leagues/", name="Office")
    for sent in (form, form, form | {"name": "Family"}, shown(browser, "/leagues/", name="Office")):
        assert browser.post("/leagues/", data=sent).status_code == 302
    assert [league.name for league in League.objects.all()] == ["Family", "Office", "Office"]
