import pytest
from playwright.sync_api import expect

from tests.browser.table import SUMMIT, SUNFLOWER, Table, sit_down
from tests.support.factories import make_daily


@pytest.mark.parametrize(
    ("game", "moves", "key"), [("summit", SUMMIT[:1], "1"), ("sunflower", SUNFLOWER[:9], "2")]
)
def test_the_table_and_its_help_are_accessible(new_page, check_page, user, game, moves, key):
    table = sit_down(new_page(user), user, game, moves)
    table.page.keyboard.press(key)
    check_page(table.page)
    table.button("Help").click()
    check_page(table.page)


def test_the_notice_before_a_daily_is_accessible(new_page, check_page, user):
    make_daily("sunflower")
    page = new_page(user, width=360, height=640)
    page.goto("/daily/sunflower/")
    expect(page.locator(".leaderboard")).to_contain_text("Live")
    check_page(page)
    page.get_by_role("button", name="Leaderboard").tap()
    expect(page.get_by_text("invented by Randy Rasa")).to_be_visible()


def test_the_introduction_and_the_look_are_remembered(new_page, user):
    table = sit_down(new_page(user), user, "summit")
    page = table.page
    diamond = page.locator('.card[data-suit="D"]').first
    expect(diamond).to_have_css("color", "rgb(203, 31, 45)")
    table.button("Hide this tip").click()
    page.locator("footer").get_by_label("Dark theme").check()
    page.locator("footer").get_by_label("Four-colour suits").check()

    # The theme must be in place before there is a body to paint.
    page.add_init_script(
        """new MutationObserver(() => {
            if (document.body) window.firstTheme ??= String(document.documentElement.dataset.theme);
        }).observe(document, { childList: true, subtree: true })"""
    )
    Table(page).open("/play/summit/")
    assert page.evaluate("firstTheme") == "dark"
    expect(diamond).to_have_css("color", "rgb(21, 88, 207)")
    expect(table.button("Hide this tip")).to_be_hidden()


def test_every_picture_of_the_deck_can_be_drawn_as_it_is_served(new_page, user):
    page = sit_down(new_page(user), user, "summit").page
    drawn = page.evaluate(
        """() => {
            const rules = [...document.styleSheets[0].cssRules].map((rule) => rule.cssText);
            const pictures = rules.join().match(/(["'])data:image.*?(?<!\\\\)\\1/g);
            return Promise.all(pictures.map((quoted) => {
                const src = quoted.slice(1, -1).replaceAll("\\\\", "");
                return Object.assign(new Image(), { src }).decode().then(() => true, () => src);
            }));
        }"""
    )
    assert len(drawn) >= 10
    assert set(drawn) == {True}
