"""Every form is pressed again while its first answer is held back, which loses that answer."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from playwright.sync_api import expect

from apps.accounts.models import Email, Invitation, User
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.web.repeated_forms import AnswerRepeatedForms
from apps.leagues import members
from apps.leagues.models import League
from apps.play.models import Attempt
from apps.races.models import Race
from apps.staff.models import StaffAction
from tests.browser.wire import wire_to
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_special,
    make_user,
    start_ranked,
)
from tests.support.waiting import eventually

# Playwright would wait for the first navigation before it pressed again.
PRESS_NOW_AND_ON_A_KEY = """button => {
    addEventListener("storage", () => button.click());
    setTimeout(() => button.click());
}"""


class Hurried:
    def __init__(self, page, wire, answers):
        self.page, self.wire, self.answers = page, wire, answers
        self.other_tab = page.context.new_page()
        self.other_tab.goto(f"{wire.url}/healthz")
        page.on("dialog", lambda dialog: dialog.accept())

    def open(self, path, **fields):
        self.page.goto(self.wire.url + path)
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").first.fill(value)
        return self

    def press_twice(self, name):
        button = self.page.get_by_role("button", name=name, exact=True).last
        expect(button).to_be_visible()
        self.page.wait_for_load_state()
        before = len(self.answers)
        self.wire.mute()
        with self.page.expect_event("load"):
            button.evaluate(PRESS_NOW_AND_ON_A_KEY)
            self._wait_for_answers(before + 1)
            self.other_tab.evaluate("localStorage.press = Math.random()")
            self._wait_for_answers(before + 2)
            self.wire.restore()
        first, second = self.answers[before:]
        assert first == second
        errors = ".errorlist, .errornote, .message.error:not(:empty), li.error"
        expect(self.page.locator(errors)).to_have_count(0)
        return self

    def _wait_for_answers(self, count):
        # Playwright answers a dialog only during one of its own calls.
        eventually(lambda: self.other_tab.evaluate("0") or len(self.answers) >= count)


@pytest.fixture
def hurried(site, new_page, monkeypatch):
    answers, answer = [], AnswerRepeatedForms._answer

    def noting(*args):
        response = answer(*args)
        answers.append((response.status_code, response.get("Location")))
        return response

    monkeypatch.setattr(AnswerRepeatedForms, "_answer", noting)
    with wire_to(site) as wire:
        yield lambda user=None: Hurried(
            new_page(user, tolerate="WebSocket|404|ERR_"), wire, answers
        )


def test_an_accounts_forms(hurried):
    passwords, new = {"password1": PASSWORD, "password2": PASSWORD}, f"{PASSWORD}!"
    visitor = hurried()
    visitor.open("/practice/", seed="twice").press_twice("Deal the cards")
    visitor.open("/accounts/signup/", username="bo", **passwords).press_twice("Sign up")
    expect(visitor.page.locator(".site-player")).to_have_text("bo")
    assert Attempt.objects.get().user == User.objects.get()

    visitor.open("/accounts/email/", email="bo@example.org").press_twice("Add Email")
    assert EmailAddress.objects.count() == Email.objects.count() == 1
    visitor.open("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    visitor.press_twice("Change Password")
    visitor.open("/accounts/logout/").press_twice("Sign out")
    visitor.open("/accounts/password/reset/", email="bo@example.org").press_twice("Send the link")
    [link] = re.findall(
        r"/accounts/password/\S+", Email.objects.exclude(body__contains="confirm").get().body
    )
    visitor.open(link, **passwords).press_twice("Change password")
    visitor.open("/accounts/login/", login="bo", password=PASSWORD).press_twice("Sign in")
    visitor.open("/account/delete/", password=PASSWORD).press_twice("Delete for good")
    expect(visitor.page.locator(".messages")).to_contain_text("have been deleted")


def test_the_forms_of_an_account_by_name_alone(hurried):
    visitor = hurried()
    visitor.open("/accounts/quick/", username="bo").press_twice("Use this name")
    visitor.open("/account/delete/", username="bo").press_twice("Delete for good")
    visitor.open("/races/", username="cy").press_twice("Race friends")
    visitor.open("/accounts/password/set/", password1=PASSWORD, password2=PASSWORD)
    visitor.press_twice("Add the password")
    expect(visitor.page.locator(".site-player")).to_have_text("cy")
    assert Race.objects.get().host == User.objects.get()


def test_a_leagues_forms_and_practice(hurried, user):
    ada, cy = hurried(user), make_user("cy")
    ada.open("/leagues/", name="Office").press_twice("Create the league")
    league = League.objects.get()
    members.join(cy, league.invite_token)
    for button in ("Remove cy", "New link", "Revoke", "Leave"):
        ada.open(f"/leagues/{league.pk}/").press_twice(button)
        expect(ada.page.locator(".messages p")).to_have_count(1)
    other = members.create_league(cy, "Family")
    ada.open(f"/leagues/join/{other.invite_token}/").press_twice("Join the league")
    assert [str(each) for each in League.objects.of(user.pk)] == ["Family"]

    sealed = make_daily(day=clock.today() - timedelta(days=2))
    ada.open(f"/challenges/{sealed.pk}/").press_twice("Practise this deal")
    assert Attempt.objects.count() == 1


def test_the_admins_forms(hurried, user):
    root = hurried(make_user("root", is_staff=True, is_superuser=True))
    root.open("/admin/challenges/challenge/add/", title="Twice").press_twice("Save and preview")
    assert Challenge.objects.count() == 1
    root.open("/admin/accounts/invitation/add/").press_twice("Save")
    assert Invitation.objects.count() == 1
    root.open("/admin/accounts/user/add/", username="bo", password1=PASSWORD, password2=PASSWORD)
    root.press_twice("Save")

    special = make_special(published=False, appraised=True, winnable=True, seed="other")
    preview = f"/admin/challenges/challenge/{special.pk}/preview/"
    root.open(preview).page.get_by_role("button", name="Publish").click()
    root.press_twice("Yes, publish it")
    result = f"/admin/play/attempt/{finish(start_ranked(user, special), 0).pk}/review/"
    root.open(result, reason="Scouted").press_twice("Remove the result")
    root.press_twice("Restore the result")
    root.open(preview, reason="Faulty").page.keyboard.press("Enter")
    root.press_twice("Yes, void it")
    root.press_twice("Test-play")
    root.open(f"/admin/accounts/user/{user.pk}/delete/").press_twice("Yes, I’m sure")
    assert [action.action for action in StaffAction.objects.order_by("pk")] == [
        *["Added."] * 3,
        "Published.",
        "Removed the result: Scouted",
        "Restored the result.",
        "Voided: Faulty",
        "Began a test play.",
        "Deletion",
    ]
