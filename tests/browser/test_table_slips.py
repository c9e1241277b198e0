"""Nothing irreversible comes of a second press, or of a tab that is out of date."""

import re

import pytest
from playwright.sync_api import expect

from apps.play.models import Attempt
from tests.browser.table import SUMMIT, Table, sit_down
from tests.browser.waits import wait_for_events
from tests.browser.wire import wire_to
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_user, play, start_free
from tests.support.waiting import eventually


@pytest.fixture
def wire(site):
    with wire_to(site) as wire:
        yield wire


@pytest.fixture
def phone(new_page, user):
    return Table(new_page(user, width=390, height=664, tolerate="WebSocket connection|net::ERR_"))


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def take_presses_as(page, quick):
    """However slow the machine, a second press is part of a double press, or it is not."""
    page.evaluate("(now) => { performance.now = () => now; }", 1e12 if quick else -1e12)


def press_twice_on_a_slow_link(table, wire, target):
    """The presses are too far apart to be a double press, and both come before any reply."""
    point = centre(target)
    take_presses_as(table.page, quick=False)
    wire.mute()
    for _ in range(2):
        table.page.touchscreen.tap(*point)
    expect(table.page.locator(".toast:visible").first).to_be_visible()
    wire.restore()


def posts_of(page):
    paths = []
    page.on("request", lambda request: request.method == "POST" and paths.append(request.url))
    return lambda ending: sum(path.endswith(ending) for path in paths)


def logs():
    return [(each.log, each.ending) for each in Attempt.objects.order_by("began_at")]


def test_start_and_the_stock_act_once(phone, wire):
    make_daily()
    posts = posts_of(phone.page)
    phone.page.goto(f"{wire.url}/daily/summit/")
    press_twice_on_a_slow_link(phone, wire, phone.button("Start"))
    press_twice_on_a_slow_link(phone.saved(), wire, phone.pile("stock"))
    phone.saved()
    assert (logs(), posts("/attempt/")) == ([("d", "")], 1)


def test_new_deal_resign_and_play_again_act_once(phone, wire, user):
    play(start_free(user), SUMMIT[:1])
    posts = posts_of(phone.page)
    phone.open(f"{wire.url}/play/summit/")
    phone.button("New deal").tap()
    press_twice_on_a_slow_link(phone, wire, phone.button("Yes, deal again"))
    expect(phone.figure("score")).to_have_text("0")
    press_twice_on_a_slow_link(phone, wire, phone.button("New deal"))
    expect(phone.spoken).to_have_text("The cards are dealt.")
    phone.play("d")
    phone.button("Resign").tap()
    press_twice_on_a_slow_link(phone, wire, phone.button("Yes, resign"))
    press_twice_on_a_slow_link(phone, wire, phone.button("Play again"))
    expect(phone.ending).to_have_count(0)

    assert logs() == [("4", "resigned"), ("", "resigned"), ("d", "resigned"), ("", "")]
    assert (posts("/attempts/"), posts("/resign/")) == (3, 1)


def test_retry_from_here_acts_once(phone, wire, user):
    phone.page.goto(f"{wire.url}/attempts/{finish(start_free(user), 3).pk}/review/")
    press_twice_on_a_slow_link(phone, wire, phone.button("Retry from here"))
    phone.page.wait_for_url(re.compile(r"/attempts/[-\w]+/$"))
    assert Attempt.objects.filter(mode="practice").count() == 1


def test_a_double_tap_on_start_does_not_fall_through_to_the_stock(phone):
    make_daily()
    phone.page.goto("/daily/summit/")
    # Whether the two meet depends on the phone and the language, so they are made to.
    stock = phone.pile("stock").bounding_box()
    point = [stock["x"] + stock["width"] / 2, stock["y"] + stock["height"] / 2]
    phone.button("Start").evaluate(
        """(start, [x, y]) => {
            const { left, top } = start.getBoundingClientRect();
            start.style.translate = `${x - left - 20}px ${y - top - 20}px`;
        }""",
        point,
    )
    take_presses_as(phone.page, quick=True)
    phone.page.touchscreen.tap(*point)
    phone.saved()
    under = phone.page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.pile", point)
    assert under == "stock"
    phone.page.touchscreen.tap(*point)
    phone.saved()
    assert logs() == [("", "")]


def test_a_double_click_deals_once_however_quick_the_reply(new_page, user):
    table = sit_down(new_page(user), user, "sunflower")
    take_presses_as(table.page, quick=True)
    table.play("dd", Table.by_mouse)
    table.expect_log(["d"])

    table.page.reload()
    table.saved().play("d", Table.by_mouse)
    eventually(lambda: table.play("d", Table.by_mouse) or table.stored().seq == 3)


def test_giving_up_a_game_with_moves_asks_first(new_page, check_page, user):
    table = sit_down(new_page(user), user, "summit", SUMMIT[:1])
    table.button("New deal").click()
    check_page(table.page)
    table.button("Keep playing").click()
    table.button("Resign").click()
    expect(table.page.get_by_role("dialog")).to_contain_text("as a loss")
    table.page.keyboard.press("Escape")
    table.play(SUMMIT[1:2])
    assert logs() == [("4 d", "")]


def test_a_result_survives_back_and_its_play_again_spares_a_newer_game(new_page, user):
    table = sit_down(new_page(user), user, "summit", SUMMIT[:1])
    table.resign()
    table.page.get_by_role("link", name="Review").click()
    expect(table.button("Retry from here")).to_be_visible()
    table.page.go_back()
    expect(table.ending).to_contain_text("You resigned")

    table.attempt = play(start_free(user), SUMMIT[:3])
    table.button("Play again").click()
    expect(table.warning).to_contain_text("already begun")
    table.expect_log(SUMMIT[:3])
    assert Attempt.objects.running().get() == table.attempt


def sign_in_elsewhere(page, site, user):
    session = Caller(user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])


def test_a_tab_does_not_start_the_attempt_of_the_next_player(new_page, check_page, site, user):
    make_daily()
    table = Table(new_page(user, tolerate="409"))
    table.page.goto("/daily/summit/")
    sign_in_elsewhere(table.page, site, make_user("grace"))
    table.button("Start").click()
    expect(table.page.get_by_role("dialog")).to_contain_text("has signed in as grace")
    check_page(table.page)
    table.button("Reload the page").click()
    expect(table.page.locator(".site-player")).to_have_text("grace")
    assert logs() == []


def test_a_move_made_after_a_sign_out_waits_for_its_player(new_page, site, wire, user):
    wire.refuses_sockets = True
    table = Table(new_page(user, tolerate="409|WebSocket connection"), start_free(user))
    held = []
    # Else the table would learn of the sign-out before the move.
    table.page.route(f"**/api/v1/attempts/{table.attempt.pk}/", lambda route: held.append(route))
    table.open(f"{wire.url}/play/summit/")
    wait_for_events(table.page, held)
    table.page.context.clear_cookies(name="sessionid")
    table.by_keys(SUMMIT[0])
    expect(table.page.get_by_role("dialog")).to_contain_text("signed out")

    sign_in_elsewhere(table.page, site, user)
    with table.page.expect_navigation():
        table.button("Reload the page").click()
    table.expect_log(SUMMIT[:1])


def test_a_page_restored_by_back_is_hidden_and_fetched_again(new_page, user):
    page = new_page(user)
    page.goto("/how-to-play/")
    page.context.clear_cookies()
    # Chromium never keeps such a page, so these are the events as Safari sends them.
    send = "(type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))"
    page.evaluate(send, "pagehide")
    expect(page.locator(".site-player")).to_be_hidden()
    page.evaluate(send, "pageshow")
    expect(page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
