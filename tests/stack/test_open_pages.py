"""Pages that stay open in a browser while their deal is voided and replaced, and the day turns."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.conftest import TIMEOUT, browser  # noqa: F401
from tests.stack.rig.players import enrol
from tests.support.waiting import eventually

ORGANISING = "tests.stack.rig.organising"


def test_open_pages_follow_a_void_a_replacement_and_midnight(deployed, browser, noon):  # noqa: F811
    [account], url = enrol(deployed, 1), deployed.webs[1].url
    voided = deployed.today()["id"]
    league = deployed.call(f"{ORGANISING}.league_with_result", account.name, voided)
    context, errors = browser.new_context(base_url=url, reduced_motion="reduce"), []
    context.set_default_timeout(TIMEOUT)
    context.add_cookies([{"name": "sessionid", "value": account.session, "url": url}])
    context.on("weberror", lambda failure: errors.append(failure.error.stack))
    context.clock.install()

    def opened(path):
        page = context.new_page()
        page.goto(path)
        expect(page.locator(".leaderboard[data-game=summit]")).to_contain_text("Live")
        page.evaluate("window.neverReloaded = true")
        return page.locator("main")

    def expect_todays_board(part, challenge):
        board = part.locator(f"[data-challenge='{challenge}']")
        expect(board).to_contain_text("Be the first!")
        expect(part.locator(".leaderboard[data-game=summit]")).to_have_count(1)

    home, board, group = map(opened, ("/", f"/challenges/{voided}/", f"/leagues/{league}/"))
    expect(home).to_contain_text("are 1st of 1")
    expect(group.locator("#summit-month")).to_contain_text(account.name)

    deployed.call(f"{ORGANISING}.void", voided, "The cards leaked.")
    for part in (home, board, group):
        expect(part).to_contain_text("The cards leaked.")
        expect(part).not_to_contain_text("1st")
    expect(board).not_to_contain_text("Be the first!")
    expect(group.locator("#summit-month")).not_to_contain_text(account.name)

    replacement = deployed.call(f"{ORGANISING}.replace_daily", "summit")
    for part in (home, group):
        expect(part).to_contain_text("This deal replaces one that was cancelled: The cards leaked.")
        expect_todays_board(part, replacement)
    expect(home).to_contain_text("Your score of 0 in that deal does not count.")
    link = board.get_by_role("link", name="Another deal")
    expect(link).to_have_attribute("href", f"/challenges/{replacement}/")
    new_board = opened(f"/challenges/{replacement}/")
    expect(new_board).to_contain_text("Open until")

    tomorrow = noon + timedelta(hours=12, minutes=1)
    deployed.set_clock(tomorrow)
    challenge = f"/api/v1/challenges/{replacement}/"
    eventually(lambda: all(web.get(challenge).json()["state"] != "open" for web in deployed.webs))
    context.clock.fast_forward("12:01:00")
    for part in (home, group):
        expect_todays_board(part, deployed.today()["id"])
        expect(part).not_to_contain_text("The cards leaked.")
    expect(home).to_contain_text(f"{tomorrow:%A} {tomorrow.day} {tomorrow:%B}")
    expect(home.get_by_role("timer")).to_contain_text("23:5")
    expect(new_board).to_contain_text("Closed. Games under way can finish")
    for part in (board, new_board):
        expect(part.get_by_role("link", name="Play today’s deal")).to_be_visible()

    assert all(page.evaluate("window.neverReloaded") for page in context.pages)
    assert errors == []
    context.close()
