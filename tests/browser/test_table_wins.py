import pytest
from playwright.sync_api import expect

from tests.browser.table import SUMMIT, SUNFLOWER, Table, sit_down

WAYS = pytest.mark.parametrize(
    ("way", "width"),
    [(Table.by_mouse, 1280), (Table.by_touch, 390), (Table.by_keys, 1280)],
    ids=["mouse", "touch", "keyboard"],
)


@WAYS
def test_summit_is_won(new_page, user, way, width):
    table = sit_down(new_page(user, width=width), user, "summit")
    table.play(SUMMIT, way)

    expect(table.ending).to_be_focused()
    expect(table.ending).to_contain_text("You reached the summit!1,065 points")
    expect(table.ending).to_contain_text("Runs1,040Clearing bonus, 1 card × 25+25")
    expect(table.ending).to_contain_text("Play today’s Summit Solitaire")
    expect(table.ending).not_to_contain_text("New best score")
    expect(table.figure("best")).to_have_text("1,065")
    assert (table.stored().ending, table.stored().entries) == ("won", SUMMIT)


@WAYS
def test_sunflower_is_won(new_page, user, way, width):
    table = sit_down(new_page(user, width=width), user, "sunflower")
    table.play(SUNFLOWER, way)

    expect(table.ending).to_contain_text("You built all four suits!52 of 52 cards")
    assert (table.stored().ending, table.stored().entries) == ("won", SUNFLOWER)


def test_one_press_finishes_a_plain_win(new_page, user):
    table = sit_down(new_page(user), user, "sunflower", SUNFLOWER[:60])
    expect(table.button("Finish")).to_be_hidden()

    table = sit_down(table.page, user, "sunflower", SUNFLOWER[:-8])
    table.button("Finish").click()

    expect(table.ending).to_contain_text("You built all four suits!")
    assert table.stored().won
