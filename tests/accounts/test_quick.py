"""Accounts by name alone."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import Invitation, User
from apps.core import clock
from apps.core.server import threads
from apps.leagues import members
from apps.leagues.models import League
from apps.play.models import Attempt
from config.urls import pool_for
from tests.pages.reading import links, words, words_of
from tests.support.clients import Caller, refusal
from tests.support.factories import PASSWORD, finish, make_daily, make_user

QUICK = "/accounts/quick/"
NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}


def signed_in_as(client):
    found = re.search(r'data-player="([^"]*)"', client.get("/how-to-play/", follow=True).text)
    return found and found[1]


@pytest.fixture
def bo(guest):
    guest.post(QUICK, {"username": "bo"})
    return guest


def test_a_name_is_enough_to_be_ranked_and_a_guests_games_come_along(guest):
    free = guest.call("attempts/", {"game": "summit"}).json()["id"]
    guest.move(free, 0, "d")
    main = guest.get(QUICK).text.partition("</main>")[0]
    assert re.findall(r'<input[^>]* name="(\w+)"', main) == ["csrfmiddlewaretoken", "username"]
    assert guest.post(QUICK, {"username": "bo"}).url == "/"
    assert Attempt.objects.get(pk=free).user.username == "bo"

    daily = make_daily()
    finish(Attempt.objects.get(pk=guest.call(f"challenges/{daily.pk}/attempt/").json()["id"]))
    me = guest.read(f"challenges/{daily.pk}/leaderboard/").json()["me"]
    assert (me["player"], me["rank"]) == ("bo", 1)


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/leagues/?a=1", "/leagues/?a=1"), ("https://example.org/", "/")]
)
def test_it_leads_on_to_next_within_the_site(guest, wanted, reached):
    assert guest.post(QUICK, {"username": "bo", "next": wanted}).url == reached


@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/"])
def test_signing_in_and_up_offer_it_and_a_slip_keeps_the_destination(guest, page):
    [offer] = [link for link in links(guest.get(f"{page}?next=/leagues/")) if QUICK in link]
    assert 'name="next" value="/leagues/"' in guest.get(offer).text
    slip = guest.post(QUICK, {"username": "b o", "next": "/leagues/"})
    assert 'name="next" value="/leagues/"' in slip.text


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ana ", "Ana"),
        ("\u00a0Ana\u3000\n", "Ana"),
        ("Mari\u0301a", "María"),
        ("\u200eＡｎａ\ufeff", "Ana"),
        ("Jean-Luc", "Jean-Luc"),
        ("山田たろう", "山田たろう"),
    ],
)
def test_a_name_is_taken_as_phones_type_it(guest, typed, name):
    guest.post(QUICK, {"username": typed})
    assert signed_in_as(guest) == name


@pytest.mark.parametrize(
    ("typed", "cause", "suggested"),
    [
        ("Ana María", "has no spaces", "AnaMaría"),
        ("Ana\u00a0María ", "has no spaces", "AnaMaría"),
        ("O’Brien", "letters, digits", "OBrien"),
        ("@sam🎉", "letters, digits", "sam"),
        ("x" * 41, "up to 40", "x" * 40),
        ("ADA", "already has", r"ADA\d+"),
        ("a da", "has no spaces", r"ada\d+"),
        ("B0B", "looks too much like", r"B0B\d+"),
    ],
)
def test_a_refused_name_is_kept_with_one_that_works(user, guest, typed, cause, suggested):
    make_user("bob")
    page = guest.post(QUICK, {"username": typed})
    assert cause in words(page)
    assert f'value="{typed}"' in page.text
    name = re.search(rf"You could be ({suggested})\.", words(page))[1]
    guest.post(QUICK, {"username": name})
    assert signed_in_as(guest) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" ", "Type a name"), ("🎉", "letters, digits"), ("pаul", "mixes"), ("a\0", "Null")],
)
def test_a_name_that_cannot_be_mended_is_told_why(guest, typed, cause):
    assert cause in words(guest.post(QUICK, {"username": typed}))
    assert not User.objects.exists()


def test_a_name_taken_at_the_same_moment_stays_on_the_form(user, guest, monkeypatch):
    monkeypatch.setattr(User, "check_name_is_free", lambda user: None)
    page = guest.post(QUICK, {"username": "ada"})
    assert "just taken" in words_of(page.text)
    assert 'value="ada"' in page.text


def test_a_second_press_gets_the_session_that_the_first_lost(db):
    first, second = Caller(enforce_csrf_checks=True), Caller(enforce_csrf_checks=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', first.get(QUICK).text)[1]
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    for browser in (first, second):
        answer = browser.post(QUICK, {"username": "bo", "csrfmiddlewaretoken": token})
        assert answer["Location"] == "/"
    assert signed_in_as(second) == "bo"
    assert User.objects.count() == 1


def test_someone_signed_in_makes_no_second_account(bo):
    assert bo.post(QUICK, {"username": "cy"}).url == "/"
    assert (signed_in_as(bo), User.objects.count()) == ("bo", 1)


def test_by_invitation_it_needs_one_and_uses_it_up(guest, settings):
    settings.INVITATION_ONLY = True
    assert "By invitation only" in words(guest.post(QUICK, {"username": "bo"}))
    assert QUICK not in guest.get("/accounts/login/").text

    link, late = f"/accounts/invitation/{Invitation.objects.create().token}/", Caller()
    for browser in (guest, late):
        assert QUICK in browser.get(link, follow=True).text
    guest.post(QUICK, {"username": "bo"})
    late.post(QUICK, {"username": "cy"})
    assert [user.username for user in User.objects.all()] == ["bo"]


@pytest.mark.parametrize(
    ("by_invitation", "admits", "joins"),
    [(False, False, True), (True, True, True), (True, False, False)],
)
def test_a_leagues_link_joins_by_name_where_it_admits_newcomers(
    user, guest, settings, by_invitation, admits, joins
):
    settings.INVITATION_ONLY = by_invitation
    league = members.create_league(user, "Office")
    League.objects.update(admits_newcomers=admits)
    link = f"/leagues/join/{league.invite_token}/"
    assert ('name="username"' in guest.get(link).text) == joins
    guest.post(link, {"username": "bo"})
    assert User.objects.count() == league.memberships.count() == 1 + joins


def test_an_operator_can_switch_it_off_and_its_accounts_go_on(user, bo, settings):
    settings.QUICK_ACCOUNTS = False
    league, late = members.create_league(user, "Office"), Caller()
    assert QUICK not in late.get("/accounts/login/").text
    refused = late.post(QUICK, {"username": "cy", "next": "/leagues/"})
    assert refused.url == "/accounts/signup/?next=%2Fleagues%2F"
    late.post(f"/leagues/join/{league.invite_token}/", {"username": "cy"})
    assert (User.objects.count(), signed_in_as(bo)) == (2, "bo")


def test_a_full_room_joins_from_one_address_and_a_flood_does_not(db):
    assert pool_for("POST", QUICK) is threads.PAGES
    for number in range(300):
        assert Caller().post(QUICK, {"username": f"p{number}"}).status_code == 302
    page = Caller().post(QUICK, {"username": "late"})
    assert (page.status_code, 'value="late"' in page.text) == (429, True)
    assert "300 new accounts from one address" in words_of(page.text)
    assert Caller(REMOTE_ADDR="192.0.2.1").post(QUICK, {"username": "late"}).status_code == 302


def test_where_ranking_needs_an_email_the_pages_ask_for_one(guest, settings, delivered):
    settings.RANKED_NEEDS_EMAIL = True
    start = f"challenges/{make_daily().pk}/attempt/"
    assert "needs a verified email" in words(guest.get(QUICK))
    assert guest.post(QUICK, {"username": "bo"}).url == "/accounts/email/"
    assert "/accounts/email/" in links(guest.get("/daily/summit/"))
    assert refusal(guest.call(start)) == (403, "forbidden")

    guest.post("/accounts/email/", {"email": "bo@example.org", "action_add": ""})
    guest.post(re.search(r"http://\S+", delivered()[0].body)[0])
    assert guest.call(start).status_code == 201


def test_each_visit_renews_the_session_with_one_write(bo, caller, time_machine, settings):
    for _ in range(3):
        time_machine.move_to(clock.now() + timedelta(days=89))
        with CaptureQueriesContext(connection) as queries:
            first, second = bo.get("/account/"), bo.get("/account/")
        assert first.cookies["sessionid"]["max-age"] == settings.SESSION_COOKIE_AGE
        assert (second.status_code, "sessionid" in second.cookies) == (200, False)
        assert sum(query["sql"].startswith("UPDATE") for query in queries) == 1
        caller.get("/account/")
    assert signed_in_as(caller) is None
    time_machine.move_to(clock.now() + timedelta(days=91))
    assert signed_in_as(bo) is None


def test_a_password_opens_the_account_on_a_second_device(bo, time_machine):
    laptop, credentials = Caller(), {"login": "Bo ", "password": PASSWORD}
    assert "has no password yet" in words(laptop.post("/accounts/login/", credentials))

    time_machine.move_to(clock.now() + timedelta(days=30))
    assert "/accounts/password/set/" in links(bo.get("/account/"))
    assert 'name="next" value="/account/"' in bo.get("/accounts/password/set/").text
    bo.post("/accounts/password/set/", NEW_PASSWORD)
    laptop.post("/accounts/login/", credentials)
    assert signed_in_as(bo) == signed_in_as(laptop) == "bo"
    for page in ("/account/", "/accounts/logout/", "/play/summit/"):
        assert "Add a password" not in bo.get(page).text


def test_signing_out_urges_a_password_first(bo):
    assert "/accounts/logout/" in links(bo.get("/account/"))
    page = bo.get("/accounts/logout/")
    assert "you lose the name" in words(page)
    [urged] = [link for link in links(page) if "password/set" in link]
    assert bo.post(urged, NEW_PASSWORD).url == "/accounts/logout/"
    assert "Your games stay with your account" in words(bo.get("/accounts/logout/"))


def test_a_link_mailed_to_another_account_asks_before_it_signs_out(user, bo, delivered):
    user.emailaddress_set.create(email="ada@example.org", primary=True, verified=True)
    Caller().post("/accounts/password/reset/", {"email": "ada@example.org"})
    page = bo.get(re.search(r"http://\S+", delivered()[0].body)[0], follow=True)
    assert "you lose the name" in words(page)
    assert "You have signed out" not in words(page)
    assert signed_in_as(bo) == "bo"

    onwards = re.search(r'name="next" value="([^"]*)"', page.text)[1]
    page = bo.post("/accounts/logout/", {"next": onwards}, follow=True)
    assert signed_in_as(bo) is None
    assert "Choose a new password" in words(page)


def test_deleting_is_confirmed_by_typing_the_name(bo, caller):
    assert "name is bo" in words(bo.post("/account/delete/", {"username": "ada"}))
    caller.post("/account/delete/", {"username": "ada"})
    assert User.objects.count() == 2
    assert bo.post("/account/delete/", {"username": "Bo "}).url == "/"
    assert [user.username for user in User.objects.all()] == ["ada"]
    assert signed_in_as(bo) is None
