"""Each lesson is played in the browser, and compared at every move with the server's rules."""

import re

import pytest
from playwright.sync_api import expect

from apps.engine.cards import PACK, RANK_OF, SUIT_OF
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.play.models import Attempt
from tests.browser.table import Table
from tests.support.factories import make_daily


def columns(text):
    return tuple(tuple(cards.split()) for cards in text.split("|"))


SUMMIT = Summit(
    columns("6S KH|3H|7D 9H|5D 2S|8C|7H AC|4C"), open="8S", stock=("QS", "TC", "TD", "TH", "TS")
)
SUNFLOWER = Sunflower(
    columns("KS QD|TS 2S 6S|QH QS JS AS|8S 7S|KH JC|KC TD 9H|JH KD"),
    face_down=(0, 2, 0, 0, 0, 0, 1),
    stock=("TC", "9S", "TH", "QC", "JD", "5S", "4S", "9C", "8H", "3S"),
    foundations=(8, 9, 7, 0),
    score=24,
)
# Each move, after words of the instruction that asks for it.
SUMMIT_STEPS = [
    ("A kind of Golf", "3"),
    ("play the 8", "5"),
    ("play the 7 for 30", "3"),
    ("Nothing fits the 7", "d"),
    ("play the king", "1"),
    ("play the ace", "6"),
    *(("clear the table", move) for move in "427416"),
]
SUNFLOWER_STEPS = [
    ("the ace to the empty foundation", "3-f"),
    ("the jack of clubs, then the queen", "5-1"),
    ("the 6 on the 7", "2-4"),
    ("The 2 follows its ace", "2-f"),
    ("the 8, 7 and 6 on the 9", "4-6x3"),
    ("the king of diamonds", "7-4"),
    ("one to every column", "d"),
    ("the last three cards", "d"),
]

# Whether the page scrolls, or the instruction lies over a card or a button or off the screen.
FAULTS = """() => {
    const bar = document.querySelector(".lesson-bar").getBoundingClientRect();
    const parts = [...document.querySelectorAll(".sprite, .actions > *")];
    const covered = parts.map((part) => part.getBoundingClientRect())
        .filter(({ left, right }) => left < bar.right && right > bar.left)
        .filter(({ top, bottom }) => top < bar.bottom && bottom > bar.top);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const width = Math.max(scrollWidth, bar.right), height = Math.max(scrollHeight, bar.bottom);
    return [covered.length && "covers", (width > innerWidth || height > innerHeight) && "scrolls"]
        .filter(Boolean);
}"""


def bar_of(table):
    return table.page.locator(".lesson-bar")


def begin(page, path):
    page.goto(path)
    expect(page.locator(".lesson-bar")).to_contain_text("Step 1 of")
    return Table(page)


def follow(table, position, steps, by):
    for words, move in steps:
        expect(bar_of(table)).to_contain_text(words)
        table.expect_view(position.view())
        if table.page.viewport_size["width"] < 700:
            assert table.page.evaluate(FAULTS) == [], words
        if by is not Table.by_keys:
            bar_of(table).click()  # Two quick taps in one place would count as one.
        by(table, move)
        position = position.play(move)
    return position


def test_summits_lesson_wins_by_the_real_rules(new_page):
    table = begin(new_page(width=360, height=640), "/learn/summit/")
    won = follow(table, SUMMIT, SUMMIT_STEPS, Table.by_touch)
    assert (won.status, won.score) == ("won", 520)
    expect(bar_of(table)).to_contain_text("520 points")
    expect(bar_of(table)).to_be_focused()
    expect(bar_of(table).get_by_role("link").first).to_have_attribute("href", "/daily/summit/")
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("by", "width", "height"),
    [(Table.by_touch, 360, 640), (Table.by_keys, 667, 375), (Table.by_mouse, 1280, 800)],
)
def test_mount_sunflowers_lesson_wins_by_the_real_rules(new_page, by, width, height):
    in_play = sum(SUNFLOWER.columns, SUNFLOWER.stock)
    waiting = [card for card in PACK if RANK_OF[card] > SUNFLOWER.foundations[SUIT_OF[card]]]
    assert sorted(in_play) == sorted(waiting)

    table = begin(new_page(width=width, height=height), "/learn/sunflower/")
    position = follow(table, SUNFLOWER, SUNFLOWER_STEPS, by)
    table.expect_view(position.view())
    while not position.won:
        position = position.play(next(move for move in position.legal() if move.endswith("f")))
    table.button("Finish").press("Enter")
    expect(bar_of(table)).to_contain_text("52 of 52 cards")


def test_it_works_with_one_tap_and_with_sounds(new_page):
    page = new_page(width=360, height=640)
    table = begin(page, "/learn/sunflower/")
    table.button("Settings").tap()
    for name in ("One tap to move", "Left-handed", "Sounds"):
        page.get_by_role("switch", name=name).check()
    table.button("Close").tap()

    def by_one_tap(table, move):
        page.touchscreen.tap(*table.point("stock" if move == "d" else move[0]))

    follow(table, SUNFLOWER, SUNFLOWER_STEPS, by_one_tap)
    table.button("Finish").tap()
    expect(bar_of(table)).to_contain_text("52 of 52 cards")


def test_a_wrong_move_gets_a_reason_and_changes_nothing(new_page, check_page):
    table = begin(new_page(), "/learn/sunflower/")
    marked = table.page.locator(".card.hinted")
    for move, reason in [
        ("d", "You may always deal"),
        ("5-1", "allowed too"),
        ("1-f", "The queen of diamonds cannot go to its foundation yet."),
    ]:
        table.by_keys(move)
        expect(table.notice).to_contain_text(reason)
        expect(table.spoken).to_contain_text("ace of spades from column 3")
        expect(marked).to_have_attribute("data-rank", "A")
        table.expect_view(SUNFLOWER.view())
    check_page(table.page)

    table.by_keys("3-f")
    expect(table.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "1")
    expect(table.spoken).to_contain_text("Move the jack of clubs from column 5 to column 1.")


@pytest.mark.parametrize("way_out", ["Skip lesson", "On to your game"])
def test_it_is_offered_until_it_is_done_or_skipped(new_page, check_page, way_out):
    page = new_page(width=667, height=375)
    table = Table(page).open("/play/summit/")
    offer = page.locator(".intro").get_by_role("link")
    offer.click()
    if way_out == "On to your game":
        follow(table, SUMMIT, SUMMIT_STEPS, Table.by_keys)
        check_page(page)
    page.get_by_role("link", name=way_out).click()
    page.wait_for_url("**/play/summit/")
    table.saved()
    expect(offer).to_be_hidden()

    table.open("/play/sunflower/")
    expect(offer).to_be_visible()


def test_a_first_move_ends_the_offer_at_every_table(new_page):
    make_daily("summit")
    page = new_page()
    page.goto("/daily/summit/")
    offer = page.locator(".lesson-offer a")
    expect(offer).to_be_visible()
    expect(offer).to_have_attribute("href", re.compile(r"/learn/summit/\?next=%2Fdaily%2Fsummit"))
    Table(page).open("/play/summit/").play(["d"])
    expect(page.locator(".intro")).to_be_hidden()
    page.goto("/daily/summit/")
    expect(offer).to_be_attached()
    expect(offer).to_be_hidden()
