"""No way in is a dead end."""

import html
import re

import pytest

from apps.accounts.models import User
from apps.leagues import members
from apps.leagues.models import League
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, make_user

NEWCOMER = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}


def link(page, label):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{label}</a>', page.text)[1])


@pytest.fixture
def league(user):
    return members.create_league(user, "Office")


@pytest.fixture
def invitation(league):
    return f"/leagues/join/{league.invite_token}/"


@pytest.mark.parametrize("typed", ["ada@example.org", " Ada@Example.ORG "])
def test_an_email_address_signs_in(user, guest, typed):
    user.emailaddress_set.create(email="ada@example.org", primary=True)
    guest.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    assert guest.session["_auth_user_id"] == str(user.pk)


def test_the_headers_links_lead_back_to_the_page_even_by_way_of_each_other(guest, invitation):
    sign_in = guest.get(link(guest.get(invitation), "Sign in"))
    assert guest.post(link(sign_in, "Sign up"), NEWCOMER).url == invitation


def test_by_invitation_a_leagues_link_says_whom_to_ask(guest, invitation, settings):
    settings.INVITATION_ONLY = True
    assert "Ask <bdi>ada</bdi>" in guest.get(invitation).text
    guest.post("/accounts/signup/", NEWCOMER)
    assert User.objects.count() == 1


def test_staff_can_let_a_leagues_link_admit_newcomers(guest, league, invitation, settings):
    settings.INVITATION_ONLY = True
    root = Caller(make_user("root", is_staff=True, is_superuser=True))
    root.post(f"/admin/leagues/league/{league.pk}/change/", {"admits_newcomers": "on"})
    Caller().post("/accounts/signup/", NEWCOMER)
    assert User.objects.count() == 2

    assert guest.post(link(guest.get(invitation), "Create an account"), NEWCOMER).url == invitation
    guest.post(invitation)
    assert league.memberships.filter(user__username="bo").exists()


@pytest.mark.parametrize("change", [{"invite_token": "other"}, {"admits_newcomers": False}])
def test_a_link_that_was_withdrawn_admits_nobody(guest, invitation, settings, change):
    settings.INVITATION_ONLY = True
    League.objects.update(admits_newcomers=True)
    guest.get(invitation)
    League.objects.update(**change)
    guest.post("/accounts/signup/", NEWCOMER)
    assert User.objects.count() == 1


@pytest.mark.parametrize("button", ["leave", "renew", "revoke", "remove/ada"])
def test_a_league_button_pressed_after_a_sign_out_leads_back_to_the_league(guest, league, button):
    sign_in = guest.post(f"/leagues/{league.pk}/{button}/").url
    page = guest.post(sign_in, {"login": "ada", "password": PASSWORD}, follow=True)
    assert (page.request["PATH_INFO"], page.status_code) == (f"/leagues/{league.pk}/", 200)
    assert "Nothing was changed" in page.text
    assert League.objects.get().invite_token == league.invite_token


@pytest.mark.parametrize("name", ["\u200b", "\u3164 \u2800", "\u200d\ufe0f"])
def test_a_league_needs_a_name_that_can_be_seen(caller, name):
    assert "can be seen" in caller.post("/leagues/", {"name": name}).text


def test_a_reset_lifts_the_lock_and_leads_on_and_its_link_says_when_it_is_used(
    user, guest, delivered
):
    user.emailaddress_set.create(email="ada@example.org", primary=True, verified=True)
    for _ in range(11):
        page = guest.post("/accounts/login/", {"login": "Ada", "password": "wrong"})
    assert "Too many" in page.text

    guest.post("/accounts/password/reset/", {"email": "ada@example.org"})
    [emailed] = re.findall(r"http://\S+", delivered()[0].body)
    new = {"password1": f"{PASSWORD}!", "password2": f"{PASSWORD}!"}
    done = guest.post(guest.get(emailed).url, new, follow=True)
    assert re.search(r'class="button primary" href="/accounts/login/">Sign in', done.text)
    guest.post("/accounts/login/", {"login": "ada", "password": f"{PASSWORD}!"})
    assert guest.session["_auth_user_id"] == str(user.pk)
    assert "This link no longer works" in Caller().get(emailed, follow=True).text
