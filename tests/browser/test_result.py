"""The result panel: sharing it, and where it leads."""

from playwright.sync_api import expect

from apps.play.models import Attempt
from apps.standings.targets import code_of
from tests.browser.table import SUMMIT, Table
from tests.browser.verdicts import reply, summit_coach
from tests.support.factories import finish, make_daily, start_free, start_ranked
from tests.support.waiting import eventually

SHARE_SHEET = "window.shared = []; navigator.share = async ({ text }) => void shared.push(text)"


def test_share_is_there_first_and_no_button_moves(new_page, check_page, user):
    user.set_unusable_password()
    user.save()
    attempt = finish(start_ranked(user, make_daily(par=2915, fair_score=1500)))
    sunflower = make_daily("sunflower")
    table = Table(new_page(user, width=360, height=640))
    page, held = table.page, []
    page.add_init_script(SHARE_SHEET)
    page.route("**/{summary,review}/", lambda route: held.append(route))
    table.open("/daily/summit/")
    buttons = table.ending.locator(".onward > button, .other-steps > *").all()
    places = [each.bounding_box() for each in buttons]

    table.button("Share").tap()
    expect(buttons[0]).to_have_text("One moment…")
    held.pop().continue_()
    expect(table.ending.get_by_role("link", name="Play today’s Mount Sunflower")).to_be_visible()
    eventually(lambda: page.evaluate("shared.length") and held)
    held.pop().fulfill(json=reply(summit_coach(attempt)))
    expect(table.ending).to_contain_text("Expected")
    assert [each.bounding_box() for each in buttons] == places
    table.button("Share").press("Enter")
    early, late = (text.splitlines() for text in page.evaluate("shared"))
    assert late == [*early[:-1], "🎯 Accuracy 87", early[-1]]
    assert early[-1].endswith("/summit/1")
    for width, height in [(667, 375), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        for each in [*buttons, page.locator(".final-score"), page.locator(".onward .message")]:
            expect(each).to_be_in_viewport(ratio=1)
    check_page(page)

    finish(start_ranked(user, sunflower), 1)
    page.unroute("**/{summary,review}/")
    page.route("**/review/", lambda route: route.fulfill(json=reply(summit_coach(attempt))))
    page.clock.install()
    page.reload()
    expect(table.ending).to_contain_text("Next deal in 11:5")
    expect(table.ending).to_contain_text("keep your 1-day streak")
    page.clock.fast_forward("12:00:00")
    expect(table.ending.get_by_role("link", name="Play the new deal")).to_be_visible()


def test_a_guest_beats_a_friends_free_game(new_page, check_page, user):
    free = finish(start_free(user), 3)
    table = Table(new_page(width=390, height=664))
    page = table.page
    page.route("**/review/", lambda route: route.fulfill(json=reply()))
    page.goto(f"/deal/{code_of(free)}")
    check_page(page)
    table.button("Play the same cards").tap()
    expect(table.figure("target")).to_have_text("20")
    table.saved().play(SUMMIT[:4])
    table.resign()
    expect(table.ending).to_contain_text("You beat the target: 20")
    assert Attempt.objects.get(mode="practice").deck == free.deck
