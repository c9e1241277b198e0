import re

from playwright.sync_api import expect

from apps.engine.cards import PACK
from apps.play.models import Attempt
from tests.browser.table import SUMMIT, SUNFLOWER, Table, parts, sit_down
from tests.browser.waits import wait_for_layout
from tests.support.factories import play, start_free


def first_quiet_move(user):
    """The index of the first move between columns in the winning line that reveals nothing."""
    steps = start_free(user, "sunflower").replay().play_all(SUNFLOWER).steps()[1:]
    return next(at for at, step in enumerate(steps) if not step.revealed and "f" not in step.move)


def test_summit_marks_what_fits_and_speaks_each_move_and_refusal(new_page, user):
    table = sit_down(new_page(user), user, "summit")
    expect(table.page.locator("[aria-live]")).to_have_count(1)
    expect(table.button("Stock, 16 cards")).to_be_visible()
    expect(table.pile(4)).to_have_accessible_name(
        "Column 4, 4 of hearts, fits. "
        "Beneath: 6 of hearts, 10 of spades, 4 of diamonds, jack of clubs."
    )
    expect(table.page.locator(".card.fits")).to_have_attribute("data-rank", "4")

    table.by_keys("1")
    expect(table.spoken).to_have_text("The 6 of clubs is not one above or below the 3 of spades.")

    table.pile(4).focus()
    table.page.keyboard.press("Enter")
    expect(table.spoken).to_have_text("4 of hearts: 10 points, run 1, score 10. No card fits.")
    expect(table.page.locator(".points")).to_have_text("+10")
    expect(table.pile(4)).to_be_focused()

    table.by_keys("d")
    expect(table.spoken).to_contain_text("15 cards left")
    table.expect_log(SUMMIT[:2])
    table.play(SUMMIT[2:6])
    expect(table.page.locator(".points")).to_have_text("+40Good run!")


def test_after_a_click_on_new_deal_space_draws(new_page, user):
    table = sit_down(new_page(user, height=500), user, "summit", SUMMIT[:1])
    table.button("New deal").click()
    table.button("Yes, deal again").click()
    table.page.keyboard.press("Space")

    expect(table.button("Stock, 15 cards")).to_be_visible()
    table.saved()
    assert [a.log for a in Attempt.objects.order_by("began_at")] == ["4", "d"]
    assert table.page.evaluate("scrollY") == 0


def test_shortcuts_leave_fields_dialogs_and_browser_keys_alone(new_page, user):
    table = sit_down(new_page(user), user, "summit")
    keyboard = table.page.keyboard
    keyboard.press("Alt+4")
    keyboard.press("Control+4")

    keyboard.press("?")
    expect(table.page.get_by_role("dialog")).to_contain_text("Shortcuts")
    keyboard.press("4")
    keyboard.press("Escape")

    table.page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    table.page.locator("main > input").press_sequentially("4 d")
    expect(table.page.locator("main > input")).to_have_value("4 d")
    table.expect_log([])


def test_a_cancelled_drag_changes_nothing(new_page, user):
    at = first_quiet_move(user)
    table = sit_down(new_page(user), user, "sunflower", SUNFLOWER[:at])
    source, target, count = parts(SUNFLOWER[at])
    start, end = table.point(source, count), table.point(target)

    table.carry(start, end)
    expect(table.pile(target)).to_have_class(re.compile("target"))
    table.page.keyboard.press("Escape")
    table.page.mouse.up()

    table.carry(start, table.point("stock"))
    table.page.mouse.up()

    expect(table.page.locator(".held, .selected, .target")).to_have_count(0)
    assert table.point(source, count) == start
    table.expect_log(SUNFLOWER[:at])


def test_sunflower_shows_why_a_move_is_refused(new_page, user):
    table = sit_down(new_page(user), user, "sunflower")
    table.carry(table.point(1), table.point(2))
    table.page.mouse.up()
    expect(table.notice).to_contain_text("cannot go on the")
    table.carry(table.point(1), table.point("foundation-0"))
    table.page.mouse.up()
    expect(table.notice).to_contain_text("cannot go to its foundation yet")
    for column in (1, 2):
        table.page.mouse.click(*table.point(column))
    expect(table.notice).to_contain_text("cannot go on the")
    table.expect_log([])


def test_keys_say_why_nothing_happened_and_finish_is_announced(new_page, user):
    table = sit_down(new_page(user), user, "summit", SUMMIT[:1])
    table.by_keys("u")
    expect(table.notice).to_contain_text("only in practice")

    table = sit_down(table.page, user, "sunflower", SUNFLOWER[:60])
    table.by_keys("a")
    expect(table.notice).to_contain_text("cannot finish itself")
    for move in SUNFLOWER[60:-1]:
        table.play([move])
        if table.button("Finish").is_visible():
            break
    expect(table.notice).to_contain_text("Press Finish")
    expect(table.page.locator("[aria-live]")).to_contain_text("Press Finish")


def test_a_finger_drags_and_an_interrupted_touch_does_not(new_page, user):
    at = first_quiet_move(user)
    table = sit_down(new_page(user, width=390), user, "sunflower", SUNFLOWER[:at])
    source, target, count = parts(SUNFLOWER[at])
    device = table.page.context.new_cdp_session(table.page)

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    for ending, played in (("touchCancel", at), ("touchEnd", at + 1)):
        touch("touchStart", table.point(source, count))
        touch("touchMove", table.point(target))
        expect(table.page.locator(".held")).to_have_count(count)
        touch(ending)
        expect(table.page.locator(".held")).to_have_count(0)
        table.expect_log(SUNFLOWER[:played])


def test_a_double_click_sends_a_card_home(new_page, user):
    table = sit_down(new_page(user), user, "sunflower")
    # So that the clicks count as quick, however slow the machine is.
    table.page.evaluate("() => { performance.now = () => 0; }")
    table.page.mouse.dblclick(*table.point(parts(SUNFLOWER[0])[0]))
    table.expect_log(["5-f"])


def test_an_ace_takes_the_slot_it_is_dropped_on(new_page, user):
    table = sit_down(new_page(user), user, "sunflower")
    table.carry(table.point(5), table.point("foundation-2"))
    table.page.mouse.up()
    table.expect_log(["5-f"])
    expect(table.pile("foundation-2")).to_have_accessible_name(re.compile("Foundation 3, ace of"))


def test_a_drag_reaches_a_foundation_that_lies_under_its_own_column(new_page, user):
    table = sit_down(new_page(user, width=390), user, "sunflower", SUNFLOWER[:1])
    start, end = table.point(4), table.point("foundation-3")
    assert start[0] == end[0]
    table.carry(start, end)
    table.page.mouse.up()
    table.expect_log(["5-f", "4-f"])


def test_undo_takes_back_a_quiet_move_even_after_a_reload_but_never_a_deal(new_page, user):
    line = SUNFLOWER[: first_quiet_move(user) + 1]
    table = sit_down(new_page(user), user, "sunflower", line)
    table.button("Undo").click()
    table.expect_log([*line, "u"])

    table.play(["d"])
    expect(table.button("Undo")).to_be_disabled()
    expect(table.pile("stock")).to_have_attribute("data-note", "3 deals left")
    table.page.keyboard.press("u")
    expect(table.notice).to_have_text("A move that dealt or turned up a card cannot be undone.")
    table.expect_log([*line, "u", "d"])


def test_a_column_of_twenty_cards_fits_and_stays_legible(new_page, user):
    # A king in the first column takes the twelve spades from three others, and then four deals.
    spades = [rank + "S" for rank in "QJT98765432A"]
    places = {21: "KS"} | {
        row * 7 + column - 1: spades.pop(0) for column in (3, 4, 5) for row in (3, 2, 1, 0)
    }
    others = (card for card in PACK if card[1] != "S")
    deck = " ".join(places.get(place) or next(others) for place in range(52))
    Attempt.objects.filter(pk=start_free(user, "sunflower").pk).update(deck=deck)
    play(Attempt.objects.get(), [*["3-1"] * 4, *["4-1"] * 4, *["5-1"] * 4, *"dddd"])

    for width, height in ((360, 640), (1280, 720)):
        table = Table(new_page(user, width=width, height=height)).open("/play/sunflower/")
        table.button("Hide this tip").click()
        wait_for_layout(table.page)
        area = table.page.locator(".card-table").bounding_box()
        column = table.pile(1).bounding_box()
        assert len(table.drawn()["1"]) == 20
        assert column["y"] + column["height"] <= area["y"] + area["height"] <= height
        assert table.point(1, 1)[1] - table.point(1, 2)[1] >= 15


def test_cards_fly_unless_motion_is_reduced(new_page, user):
    flights = """() => {
        document.querySelector('.pile[data-pile="4"]').click();
        return document.getAnimations().filter((a) => a.transitionProperty === "transform").length;
    }"""
    for wish, flies in (("no-preference", True), ("reduce", False)):
        table = sit_down(new_page(user, reduced_motion=wish), user, "summit")
        assert (table.page.evaluate(flights) > 0) == flies
        table.expect_log(["4"])
