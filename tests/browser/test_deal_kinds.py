"""Choosing winnable and easy deals at the table."""

from playwright.sync_api import expect

from apps.play.models import Attempt
from tests.browser.table import SUMMIT, Table
from tests.support.factories import finish, play, start_free
from tests.support.pool import fill_shelf


def press(page, locator):
    """However quick the test, this is no part of a double press."""
    page.evaluate("() => { performance.now = () => -1e12; }")
    locator.click()


def label(page):
    return page.locator(".deal-kind [data-deal]:visible")


def running():
    return Attempt.objects.running().get()


def test_a_choice_deals_at_once_and_is_remembered(new_page, user, check_page):
    finish(start_free(user), 3)
    fill_shelf("summit", "easy")
    fill_shelf("sunflower", "easy")
    page = new_page(user, width=390, height=664)
    table = Table(page).open("/play/summit/")
    expect(label(page)).to_have_text("Any deal")
    expect(table.figure("best")).to_have_text("20")

    press(page, page.locator(".deal-kind"))
    check_page(page)
    press(page, page.get_by_role("button", name="Easy Simple"))
    expect(label(page)).to_have_text("Easy deal Counted apart")
    expect(table.figure("best")).not_to_have_text("20")

    table.open("/play/sunflower/")
    expect(label(page)).to_have_text("Easy deal Counted apart")
    assert [each.chosen_as for each in Attempt.objects.running()] == ["easy", "easy"]


def test_a_link_asks_before_it_ends_a_game_and_only_once(new_page, user):
    under_way = play(start_free(user), SUMMIT[:1])
    fill_shelf("summit", "winnable")
    page = new_page(user)
    table = Table(page, under_way).open("/play/summit/?deal=winnable")
    press(page, table.button("Keep playing"))
    page.reload()
    table.expect_log(SUMMIT[:1])
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(label(page)).to_have_text("Any deal")
    assert page.evaluate("localStorage.getItem('deal')") is None

    table.open("/play/summit/?deal=winnable")
    press(page, table.button("Yes, deal again"))
    expect(label(page)).to_have_text("Winnable Counted apart")
    assert (table.stored().ending, running().chosen_as) == ("resigned", "winnable")
    assert page.evaluate("localStorage.getItem('deal')") == "winnable"


def test_an_empty_shelf_is_waited_for_or_passed_over(new_page, check_page):
    page = new_page(tolerate="status of 503")
    table, waiting = Table(page), page.get_by_role("dialog")
    page.goto("/play/summit/?deal=easy")
    expect(waiting).to_contain_text("still being prepared. Yours will be dealt")
    check_page(page)
    fill_shelf("summit", "easy")
    expect(label(page)).to_have_text("Easy deal Counted apart")
    expect(waiting).to_have_count(0)

    first = running()
    press(page, table.button("New deal"))
    press(page, table.button("Cancel"))
    expect(table.notice).to_contain_text("still being prepared")
    assert running() == first

    press(page, table.button("New deal"))
    press(page, table.button("Play any deal instead"))
    expect(label(page)).to_have_text("Any deal")
    assert running().chosen_as is None
