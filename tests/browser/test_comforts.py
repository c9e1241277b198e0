from playwright.sync_api import expect

from tests.browser.table import SUMMIT, SUNFLOWER, Table, sit_down
from tests.support.waiting import eventually

# Notes each tone's pitch, a 0 for each rustle, and each vibration. All of them still play.
LISTEN = """
window.heard = [];
window.felt = [];
for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (time) {
        heard.push(Math.round(this.frequency?.value ?? 0));
        start.call(this, time);
    };
}
navigator.vibrate = (pulses) => felt.push(pulses);
// A sound that starts late is dropped, and on a busy machine the first one may.
performance.now = () => 0;
"""

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); },
});"""


def switch(page, name):
    return page.locator("#device-settings").get_by_role("switch", name=name)


def choose(table, *names):
    table.button("Settings").click()
    for name in names:
        switch(table.page, name).click()
    table.page.keyboard.press("Escape")


def take(page, what):
    return eventually(lambda: page.evaluate(f"{what}.splice(0)"))


def test_settings_start_off_reach_other_tabs_and_are_remembered(new_page, check_page, user):
    table = sit_down(new_page(user), user, "summit")
    page, other = table.page, Table(table.page.context.new_page()).open("/play/summit/")
    table.button("Settings").click()
    expect(page.locator("#device-settings label:visible")).to_contain_text(
        ["Left-handed", "Sounds", "Dark theme", "Four-colour suits"]
    )
    expect(page.locator("#device-settings [role=switch]:visible")).to_have_count(4)
    expect(page.locator("#device-settings :checked")).to_have_count(0)
    switch(page, "Left-handed").check()
    switch(page, "Sounds").check()
    check_page(page)

    expect(other.page.locator("html")).to_have_attribute("data-hand", "left")
    choose(other, "Sounds")
    expect(switch(page, "Sounds")).not_to_be_checked()

    page.add_init_script(
        """new MutationObserver(() => {
            if (document.body) window.firstHand ??= document.documentElement.dataset.hand ?? "";
        }).observe(document, { childList: true, subtree: true })"""
    )
    page.reload()
    assert page.evaluate("firstHand") == "left"


def test_one_tap_moves_one_card_even_if_storage_is_blocked(new_page, user):
    page = new_page(user, width=390, height=664)
    page.add_init_script(BLOCK_STORAGE)
    table = sit_down(page, user, "sunflower", SUNFLOWER[:2])
    choose(table, "One tap to move")

    page.touchscreen.tap(*table.point(1))
    expect(table.spoken).to_have_text("The queen of spades has nowhere to go.")
    expect(page.locator(".card.selected")).to_have_count(0)
    page.touchscreen.tap(*table.point(2))
    table.expect_log(SUNFLOWER[:3])

    # Keys and drags still say where.
    table.by_keys("7-2")
    table.saved().by_mouse("7-3")
    table.expect_log(SUNFLOWER[:5])


def test_a_double_tap_leaves_the_card_that_it_uncovers(new_page, user):
    """The 8 of diamonds has one place, and so has the 7 of clubs that turns up under it."""
    page = new_page(user, width=390, height=664)
    table = sit_down(page, user, "sunflower", SUNFLOWER[:4])
    choose(table, "One tap to move")
    # However slow this machine is, the second tap counts as quick.
    page.evaluate("() => { const now = performance.now(); performance.now = () => now + 600_000 }")
    place = table.point(7)

    page.touchscreen.tap(*place)
    table.expect_log(SUNFLOWER[:5])
    page.touchscreen.tap(*place)
    table.expect_log(SUNFLOWER[:5])

    page.touchscreen.tap(place[0], place[1] + 35)
    table.expect_log(SUNFLOWER[:6])


def test_sounds_and_vibration_follow_one_s_own_moves_once_chosen(new_page, user):
    page = new_page(user, width=390, height=664)
    page.add_init_script(LISTEN)
    table = sit_down(page, user, "summit")
    table.play(SUMMIT[:1])
    assert page.evaluate("[heard, felt]") == [[], []]

    choose(table, "Sounds", "Vibration")
    assert (len(take(page, "heard")), len(take(page, "felt"))) == (3, 1)

    def cue_of(move):
        table.play([move])
        return take(page, "heard"), take(page, "felt")

    assert cue_of("d") == ([0, 0], [[16]])
    assert cue_of("1") == ([233, 196], [[25, 60, 25]])
    assert [cue_of(move)[0] for move in SUMMIT[2:5]] == [[0, 392], [0, 440], [0, 494]]

    # Moves from another tab are shown in silence.
    Table(page.context.new_page()).open("/play/summit/").play(SUMMIT[5:7])
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(table.figure("score")).to_have_text("160")
    assert page.evaluate("[heard, felt]") == [[], []]

    table = sit_down(page, user, "sunflower", SUNFLOWER[:-8])
    table.button("Finish").click()
    expect(table.ending).to_be_visible()
    assert (len(take(page, "heard")), len(take(page, "felt"))) == (7, 1)
