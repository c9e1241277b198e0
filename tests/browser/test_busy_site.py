from playwright.sync_api import expect

from apps.core.server import threads
from apps.play import moderation
from tests.browser.table import Table
from tests.pages.histories import fill_board
from tests.support.crowding import occupied
from tests.support.factories import finish, make_daily, make_user, play, start_ranked


def test_the_busy_page_tries_again_by_itself(new_page, monkeypatch):
    monkeypatch.setattr(threads.PAGES, "queue", 0)
    page = new_page(tolerate="status of 503")
    with occupied(threads.PAGES):
        page.goto("/how-to-play/summit/")
        expect(page.get_by_role("heading", level=1)).to_have_text("One moment")
        monkeypatch.undo()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Summit")


def test_a_rank_outside_the_top_fifty_stays_live_without_a_request(new_page, user):
    daily = make_daily()
    fill_board(daily, [f"rival{n}x" for n in range(51)])
    mine = finish(start_ranked(user, daily), 1)
    pages, asked = [new_page(user) for _ in range(3)], []
    for page, path in zip(pages, ("/", "/daily/summit/", f"/challenges/{daily.pk}/"), strict=True):
        page.on("request", lambda request: "leaderboard" in request.url and asked.append(request))
        page.goto(path)
        expect(page.locator("[data-game=summit] tr.me")).to_have_text("52ada10")

    finish(start_ranked(make_user("late"), daily), 4)
    for page in pages:
        expect(page.locator("[data-game=summit] tr.me")).to_have_text("53ada10")
    assert asked == []

    moderation.remove_result(mine.pk, "A test")
    for page in pages:
        expect(page.locator("[data-game=summit] tr.me")).to_have_count(0)


def test_a_result_reaches_every_tab_though_its_first_summary_is_lost(new_page, user):
    fill_board(daily := make_daily(), [f"rival{n}x" for n in range(51)])
    play(start_ranked(user, daily), ["4"])
    table = Table(new_page(user, tolerate="net::ERR_")).open("/daily/summit/")
    home = table.page.context.new_page()
    home.goto("/")
    expect(home.locator("[data-leaderboard][data-game=summit]")).to_contain_text("Live")
    table.page.route("**/summary/", lambda route: route.abort(), times=1)
    table.button("Resign").click()
    table.button("Yes, resign").click()
    expect(table.ending).to_contain_text("Rank 52 of 52")
    for page in (table.page, home):
        expect(page.locator("tr.me")).to_have_text("52ada10")
