"""A stranger's first minute, on a phone."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from apps.accounts.models import User
from apps.play.models import Attempt
from tests.browser.table import SUMMIT, Table
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, finish, make_daily, make_special, start_ranked

PHONE = {"width": 390, "height": 664}
COUNT_TAPS = "addEventListener('pointerdown', () => console.debug('tap'), true)"
# Taps the stock as soon as the table is drawn, as the rest of a double tap on Start might.
TAP_STOCK_AT_ONCE = """addEventListener("load", () => {
    if (document.body.dataset.player) document.querySelector(".pile[data-pile=stock]").click();
})"""


def tap_in_sight(target):
    """Playwright's own tap would scroll to it first."""
    expect(target).to_be_in_viewport(ratio=1)
    target.tap()


def test_from_a_shared_link_to_a_ranked_move_and_on_to_a_second_device(new_page, check_page, user):
    daily = make_daily()
    theirs = finish(start_ranked(user, daily))
    shared = Caller(user).read(f"attempts/{theirs.pk}/summary/").json()["share"]
    phone, taps = new_page(**PHONE), []
    phone.add_init_script(COUNT_TAPS)
    phone.on("console", lambda message: message.text == "tap" and taps.append(message))
    table = Table(phone)

    phone.goto(re.search(r"https?://[^/]+(/\S+)", shared)[1])
    tap_in_sight(phone.get_by_label("Your name"))
    phone.keyboard.type("Sam")
    tap_in_sight(table.button("Start"))
    table.saved().play(SUMMIT[:1], by=Table.by_touch)
    table.attempt = Attempt.objects.get(user__username="Sam", mode="ranked", challenge=daily)
    table.expect_log(SUMMIT[:1])
    assert len(taps) == 3

    table.resign()
    table.ending.get_by_role("link", name="Add a password").tap()
    for label in ("Password", "Password (again)"):
        phone.get_by_label(label, exact=True).fill(PASSWORD)
    table.button("Add the password").tap()
    expect(table.ending).to_be_visible()
    expect(table.notice).to_have_text("Password successfully set.")

    laptop = new_page()
    laptop.goto("/daily/summit/")
    check_page(laptop)
    laptop.locator(".start").get_by_role("link", name="Sign in").click()
    laptop.get_by_label("Username or email").fill("sam")
    laptop.locator("[type=password]").fill(PASSWORD)
    laptop.keyboard.press("Enter")
    expect(Table(laptop).ending).to_contain_text("Rank 2 of 2")
    Table(laptop, table.attempt).expect_log(SUMMIT[:1])
    laptop.goto("/")
    card = laptop.locator(f"#challenge-{daily.pk}")
    expect(card).to_contain_text("You scored 10, and are 2nd of 2.")
    expect(card.locator(".figures > div")).to_have_text(["Day streak1"])
    laptop.locator(".site-player").click()
    expect(laptop.locator(f'#history a[href*="{table.attempt.pk}"]')).to_be_visible()


def test_a_refused_name_a_double_tap_another_tab_and_back(new_page, check_page, user):
    phone = new_page(**PHONE)
    other = phone.context.new_page()
    for page in (other, phone):
        page.goto("/daily/summit/")
        page.get_by_label("Your name").fill("Mary Ann")
    phone.keyboard.press("Enter")
    expect(phone.get_by_label("Your name")).to_have_accessible_description(re.compile("no spaces"))
    check_page(phone)
    phone.add_init_script(TAP_STOCK_AT_ONCE)
    Table(phone).button("Play as MaryAnn").dblclick()
    table = Table(phone).saved()
    table.attempt = Attempt.objects.get()
    table.expect_log([])

    other.get_by_label("Your name").press("Enter")
    Table(other, table.attempt).expect_log([])
    table.play(["d"], by=Table.by_touch)
    phone.evaluate("history.back()")
    phone.wait_for_url("**/challenges/*/play/")
    expect(phone.locator("[data-name-form]")).to_have_count(0)
    assert table.saved().stored().entries[0] == "d"
    assert User.objects.exclude(pk=user.pk).get().username == "MaryAnn"


def test_both_games_are_on_the_first_screen(new_page, user, time_machine):
    finish(start_ranked(user, make_daily()))
    time_machine.shift(timedelta(days=1))
    finish(start_ranked(user, make_daily(difficulty="medium")))
    make_daily("sunflower")
    make_special(title="Midsummer")
    for player, first in ((None, "Play today’s deal"), (user, "See your result")):
        page = new_page(player, **PHONE)
        page.goto("/")
        buttons = page.locator("#dailies .choices > :first-child")
        expect(buttons).to_have_text([first, "Play today’s deal"])
        for size in (PHONE, {"width": 360, "height": 640}):
            page.set_viewport_size(size)
            for button in buttons.all():
                expect(button).to_be_in_viewport(ratio=1)
