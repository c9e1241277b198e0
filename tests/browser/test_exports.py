from playwright.sync_api import expect

from tests.seasons.steps import score
from tests.support.contests import finished_race
from tests.support.factories import make_daily, make_user

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_a_live_board_is_copied_as_it_stands(new_page, user, time_machine):
    score(user, daily := make_daily(), 1)
    page = new_page(permissions=CLIPBOARD, tolerate="ERR_FAILED")
    page.goto(f"/challenges/{daily.pk}/")
    status, button = page.locator(".leaderboard-status"), page.locator(".export button")
    expect(status).to_have_text("Live")
    score(make_user("Zoë"), daily, 2)
    expect(page.locator(".leaderboard")).to_contain_text("Zoë20")

    page.route("**/standings.txt", lambda route: route.abort(), times=1)
    button.click()
    expect(button).to_have_text("Not copied. Try again")
    button.dblclick()
    expect(button).to_have_text("Copied")
    assert "🥇 Zoë · 20 points\n🥈 ada" in page.evaluate("navigator.clipboard.readText()")

    time_machine.move_to(daily.seals_at)
    expect(status).to_be_hidden()


def test_a_race_is_copied_over_plain_http_and_downloaded(new_page, check_page, user):
    race = finished_race(user, make_user("Zoë"), title="Friday")
    page = new_page(width=390, permissions=CLIPBOARD)
    page.goto(f"/races/{race.pk}/")
    page.evaluate("""() => {
      window.board = navigator.clipboard;
      delete Navigator.prototype.clipboard;
    }""")
    button = page.locator(".final .export button")
    button.tap()
    expect(button).to_have_text("Copied")
    assert page.evaluate("board.readText()").startswith("🏁 Friday\nFinal standings\n🥇 ada · 1½")

    page.evaluate("() => { document.execCommand = () => false }")
    button.tap()
    expect(button).to_have_text("Selected: now copy it")
    assert "🥇 Zoë · 1½" in page.evaluate("String(getSelection())")
    check_page(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").tap()
    assert download.value.suggested_filename == "Friday.csv"
    assert '1,"Zoë",1.5' in download.value.path().read_text("utf-8-sig")
