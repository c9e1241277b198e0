"""Measures the table on the smallest phones, upright and on their sides, for either hand."""

from itertools import product

import pytest
from playwright.sync_api import expect

from apps.accounts.players import Player
from apps.play import starts
from tests.browser.race import RacePage
from tests.browser.table import SUMMIT, SUNFLOWER, Table, sit_down
from tests.support.contests import running_race
from tests.support.factories import finish, make_daily, make_special, make_user, play, start_ranked
from tests.support.vectors import WINS

PHONES = [(360, 640), (667, 375)]
TABLETS = [(768, 1024), (1180, 820)]

# What is wrong with the table as it stands, once it has been drawn at the window's size.
FAULTS = """async (hand) => {
    document.documentElement.dataset.hand = hand;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)].filter((element) =>
        element.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
    const box = (element) => element.getBoundingClientRect();
    const name = (element) => element.ariaLabel || element.textContent || element.dataset.rank;
    const gap = (a, b) => Math.max(
        a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
    const faults = [];
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("The page scrolls");

    const [cards, buttons] = [all(".sprite .card"), all("button, a")];
    const notices = all(".toast, .table-clock, .points, .scoreboard > *, .climb");
    if (cards.length !== 52) faults.push(`${cards.length} cards`);
    for (const element of [...cards, ...buttons, ...notices]) {
        const { left, top, right, bottom } = box(element);
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5)
            faults.push(`${name(element)} leaves the window`);
        for (const notice of notices)
            if (notice !== element && gap(box(notice), box(element)) < -0.5)
                faults.push(`${name(notice)} covers ${name(element)}`);
    }
    for (const toast of all(".toast"))
        if (toast.scrollHeight > toast.clientHeight + 1) faults.push(`${name(toast)} is cut off`);
    for (const button of buttons) {
        const { x, y, width, height } = box(button);
        if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
            faults.push(`${name(button)} cannot be pressed`);
        if (Math.min(width, height) < 43.5) faults.push(`${name(button)} is small`);
    }

    const stock = box(all(".pile[data-pile=stock]")[0]);
    const fromEdge = hand === "left" ? stock.left : innerWidth - stock.right;
    if (fromEdge > innerWidth / 8 || stock.top + stock.height / 2 < innerHeight * 0.7)
        faults.push("The stock is out of reach");
    for (const tool of all("[data-tool=resign], [data-tool=newDeal]"))
        if (gap(stock, box(tool)) < 88) faults.push(`${name(tool)} is next to the stock`);
    return faults;
}"""


@pytest.fixture
def phone(new_page, user):
    return new_page(user, width=360, height=640, tolerate="ERR_")


def assert_fits(page, sizes=PHONES):
    for (width, height), hand in product(sizes, ("right", "left")):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS, hand) == [], (width, height, hand)


def test_a_free_game_fits_while_the_link_is_down_and_goes_on_when_turned(phone, user):
    phone.route_web_socket("**/ws/**", lambda socket: socket.close())
    table = sit_down(phone, user, "summit", SUMMIT[:7])
    phone.route("**/moves/", lambda route: route.abort())
    table.by_touch("d")
    expect(table.saving).to_contain_text("New cards show when the server answers.")
    assert_fits(phone, TABLETS + PHONES)

    phone.unroute("**/moves/")
    table.saved().by_touch("d")
    table.expect_log([*SUMMIT[:7], "d", "d"])


@pytest.mark.parametrize(("game", "moves"), [("summit", SUMMIT[:7]), ("sunflower", ["d"] * 4)])
def test_practice_fits_with_a_long_hint(phone, user, game, moves):
    attempt = starts.practise_seed(Player(user.pk), game, WINS[game]["seed"], moves)
    table = Table(phone, attempt).open(f"/attempts/{attempt.pk}/")
    why = "It leaves the best chance of a long run, whichever card comes next from the stock. "
    hint = {"move": "d", "why": why * 2, "winnable": None, "par": None}
    reply = {"state": "ready", "seq": attempt.seq, "hint": hint}
    phone.route("**/hint/", lambda route: route.fulfill(json=reply))
    phone.clock.install()
    table.button("Hint").tap()
    expect(table.notice).to_contain_text(why)
    assert_fits(phone)
    expect(table.notice).to_be_visible()


def test_a_special_fits_with_its_clock_and_its_place(phone, user):
    special = make_special("sunflower", title="The long evening of the first day of spring")
    play(start_ranked(user, special), SUNFLOWER[:30])
    Table(phone).open(f"/challenges/{special.pk}/play/")
    expect(phone.locator(".table-clock")).to_be_visible()
    expect(phone.locator(".open-sheet")).to_contain_text("1st of 1")
    assert_fits(phone)


def test_a_racers_table_fits_and_names_a_rival(phone, user):
    racer = RacePage(phone).open(running_race(user, make_user("bea")))
    racer.dealt(user.username)
    phone.keyboard.press("t")
    expect(phone.locator(".race-notices")).to_contain_text("Time left")
    assert_fits(phone)
    expect(phone.locator(".name-tag:visible")).to_have_text(["bea"])
    racer.button("Standings").tap()
    expect(racer.standing("bea")).to_be_visible()


def test_the_place_follows_the_score_and_the_board_and_opens_it(phone, user, check_page):
    daily = make_daily()
    finish(start_ranked(make_user("bea"), daily), 1)
    table = Table(phone, start_ranked(user, daily)).open("/daily/summit/")
    place, board = phone.locator(".open-sheet"), phone.locator(".leaderboard")
    expect(place).to_contain_text("2nd of 2 at this score")
    table.play(SUMMIT[:4], Table.by_touch)
    expect(place).to_contain_text("1st of 2 at this score")
    finish(start_ranked(make_user("cyd"), daily))
    expect(place).to_contain_text("2nd of 3 at this score")

    expect(board).to_be_hidden()
    place.tap()
    expect(board.get_by_text("cyd")).to_be_visible()
    check_page(phone)
    phone.keyboard.press("Escape")
    expect(board).to_be_hidden()
    expect(phone.locator(".card-table")).to_be_focused()
    table.resign()
    expect(place).to_contain_text("2nd of 3 Your place")
    phone.get_by_role("link", name="Home").tap()
    expect(phone).to_have_url("/")


def test_the_table_keeps_clear_of_a_notch(phone, user):
    phone.set_viewport_size({"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    browser = phone.context.new_cdp_session(phone)
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    sit_down(phone, user, "sunflower")
    assert_fits(phone, [(844, 390)])
    boxes = phone.locator(":is(.pile, button, a):visible").evaluate_all(
        "(all) => all.map((element) => element.getBoundingClientRect())"
    )
    assert min(box["left"] for box in boxes) >= 47
    assert max(box["right"] for box in boxes) <= 844 - 47
    assert max(box["bottom"] for box in boxes) <= 390 - 21
