"""Every page passes axe in both themes, fits a small phone, and leaves the console clean."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.template.loader import render_to_string
from playwright.sync_api import expect

from apps.core import clock
from apps.leagues import members
from tests.pages.histories import fill_board, give_history, past_dailies
from tests.support.factories import finish, make_daily, make_special, make_user, play, start_ranked

NAME = "W" * 40
TITLE = "M" * 60


@pytest.fixture
def climber(site, time_machine):
    time_machine.move_to(datetime(2027, 3, 3, 12, tzinfo=UTC))
    return make_user(NAME)


@pytest.fixture
def visit(check_page):
    def visit_each(page, *paths):
        for path in paths:
            page.goto(path)
            for link in page.locator(".leaderboard-status").all():
                expect(link).to_have_text("Live")
            expect(page.locator("[data-verdict]:not(:has(> p))")).to_have_count(0)
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            check_page(page)

    return visit_each


def test_a_players_pages(new_page, visit, climber):
    dailies = past_dailies(3)
    give_history(climber, dailies, free=12)
    fill_board(dailies[0], ["bo", "Σοφία", "مريم"])
    finish(start_ranked(climber, make_daily()))
    with clock.pretend(clock.now() - timedelta(days=1, minutes=10)):
        play(start_ranked(climber, make_special(title=TITLE)), ["d"])
    special = make_special("sunflower", title=TITLE, description=TITLE, known=True)
    league = members.create_league(climber, TITLE)
    members.join(make_user("M" * 40), league.invite_token)
    EmailAddress.objects.create(user=climber, email=f"{'w' * 50}@example.com", primary=True)
    visit(
        new_page(climber, width=360),
        *("/", f"/players/{NAME}/", "/boards/", "/boards/summit/month/", "/archive/"),
        *(f"/challenges/{dailies[0].pk}/", f"/challenges/{special.pk}/", "/fairness/"),
        *("/leagues/", f"/leagues/{league.pk}/", "/account/", "/account/delete/"),
        *("/accounts/email/", "/accounts/password/change/", "/accounts/logout/"),
    )


def test_the_pages_of_tokens_and_languages(new_page, visit, check_page, climber):
    page = new_page(climber, width=360)
    visit(page, "/language/", "/account/tokens/")
    page.get_by_label("What is it for?").fill("M" * 40)
    page.locator("[name=scope][value=play]").check()
    for press, then in (("Make the token", "Mark it as a bot"), ("Mark it as a bot", "Copy")):
        page.get_by_role("button", name=press).click()
        expect(page.get_by_role("button", name=then)).to_be_visible()
        check_page(page)
    visit(page, "/account/tokens/")


def test_a_guests_pages_on_an_empty_site(new_page, visit, check_page, climber, settings):
    league = members.create_league(climber, TITLE)
    page = new_page()
    visit(
        page,
        *("/", f"/players/{NAME}/", "/archive/", "/how-to-play/summit/", "/how-to-play/sunflower/"),
        *(f"/leagues/join/{league.invite_token}/", "/accounts/password/reset/"),
        *("/accounts/password/reset/done/", "/accounts/password/reset/key/1-spent/"),
        *("/accounts/confirm-email/spent/", "/accounts/inactive/", "/practice/"),
        *("/accounts/login/", "/accounts/signup/"),
    )
    page.get_by_label("Username").fill("no spaces")
    for field in page.get_by_label("Password").all():
        field.fill("short")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_label("Username")).to_have_accessible_description(re.compile("no spaces"))
    check_page(page)
    settings.INVITATION_ONLY = True
    visit(page, "/accounts/signup/")


def test_error_pages(new_page, visit):
    page = new_page(width=360, tolerate="status of 40[04]")
    crash = render_to_string("500.html")
    page.route("**/crash/", lambda route: route.fulfill(body=crash, content_type="text/html"))
    visit(page, "/nowhere/", "/fairness/?page=x", "/crash/")
