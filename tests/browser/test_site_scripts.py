"""What the script adds to the pages around the table."""

from datetime import timedelta

from playwright.sync_api import expect

from apps.core import clock
from apps.engine.cards import PACK
from apps.leagues import members
from tests.browser.conftest import LAN_HOST
from tests.browser.table import Table
from tests.pages.histories import fill_board, give_history
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked


def test_the_countdown_ignores_the_devices_clock(new_page):
    page = new_page()
    page.clock.install(time="1999-06-01T05:00:00Z")
    page.clock.pause_at("1999-06-01T06:00:00Z")
    page.goto("/")
    timer, ready = page.get_by_role("timer"), page.get_by_role("link", name="New deals are ready")
    expect(timer).to_contain_text("11:5")
    page.clock.fast_forward("10:00:00")
    expect(timer).to_contain_text("01:5")
    expect(ready).to_be_hidden()
    page.clock.fast_forward("02:00:00")
    expect(timer).to_have_text("00:00:00")
    expect(ready).to_be_visible()


def test_the_browser_checks_a_sealed_deal(new_page):
    def sealed(title, **fields):
        return make_special(title=title, opens_at=clock.now() - timedelta(days=2), **fields)

    def verdict(title):
        return page.get_by_role("article").filter(has_text=title).locator("[data-verdict]")

    def forge(route):
        honest = route.fetch()
        route.fulfill(response=honest, body=honest.text().replace(odd.commitment, "0" * 64))

    odd = sealed("Odd seed", seed=' "ü" ⛰\r\n<b>')
    sealed("Stacked", deck=" ".join(PACK))
    pasted = sealed("Typed by hand", deck=" ".join(PACK))
    pasted.source = "pasted"
    pasted.save()

    page = new_page()
    page.goto("/fairness/")
    expect(verdict("Odd seed")).to_contain_text("fixed at the start, and the shuffle is right")
    expect(verdict("Stacked")).to_have_text("Check failed: the shuffle does not give these cards.")
    expect(verdict("Typed by hand")).to_contain_text("these cards were fixed at the start.")

    page.route("**/fairness/", forge)
    page.reload()
    expect(verdict("Odd seed")).to_contain_text("not the cards that were fixed")


def test_the_check_and_the_table_work_over_plain_http(new_page, site, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_HOST]
    make_special(opens_at=clock.now() - timedelta(days=2))
    address = site.url.replace("127.0.0.1", LAN_HOST)
    page = new_page(tolerate="Cross-Origin-Opener-Policy")
    page.goto(f"{address}/fairness/")
    assert not page.evaluate("isSecureContext")
    expect(page.locator("[data-verdict]")).to_contain_text("the shuffle is right")

    table = Table(page).open(f"{address}/play/summit/")
    table.play("d")
    table.resign()
    table.button("Share").click()
    expect(table.button("Selected: now copy it")).to_be_visible()
    assert "Summit" in page.evaluate("String(getSelection())")


def test_a_friend_joins_a_league_and_is_seen_live(new_page):
    daily, friend = make_daily(), make_user("<b>bo")
    owner = new_page(make_user("ada"), permissions=["clipboard-read", "clipboard-write"])
    owner.goto("/leagues/")
    owner.get_by_label("League name").fill("<i>Ridge</i>")
    owner.get_by_role("button", name="Create the league").click()
    expect(owner.get_by_role("heading", level=1)).to_have_text("<i>Ridge</i>")
    owner.get_by_role("button", name="Copy the link").click()
    expect(owner.get_by_role("button", name="Copied")).to_be_visible()

    guest = new_page(friend, width=390)
    guest.goto(owner.evaluate("navigator.clipboard.readText()"))
    guest.get_by_role("button", name="Join the league").click()
    expect(guest.get_by_text("You have joined")).to_be_visible()

    for player in (make_user("outsider"), friend):
        finish(start_ranked(player, daily))
    board = owner.locator('[data-leaderboard][data-game="summit"]')
    expect(board.locator("td.player")).to_have_text(["<b>bo"])

    guest.once("dialog", lambda dialog: dialog.accept())
    guest.get_by_role("button", name="Leave").click()
    expect(board.locator("td.player")).to_have_count(0)


def test_leaving_a_league_asks_first(new_page):
    league = members.create_league(make_user("ada"), "Ridge")
    page = new_page(league.owner)
    page.goto(f"/leagues/{league.pk}/")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The link is revoked")).to_be_visible()


def test_a_board_needs_no_script_and_jumps_to_the_player(new_page):
    daily = make_daily()
    player = fill_board(daily, [f"p{number}" for number in range(55)])[-2]
    for scripts in (False, True):
        page = new_page(player, width=390, java_script_enabled=scripts)
        page.goto(f"/challenges/{daily.pk}/")
        expect(page.locator("td.player")).to_have_count(50)
        page.get_by_role("link", name="Jump to me").click()
        expect(page.locator("#me")).to_be_in_viewport()


def test_a_long_download_arrives_whole(new_page):
    user = make_user("ada")
    give_history(user, [], free=250)
    page = new_page(user)
    page.goto("/account/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Games", exact=True).click()
    assert len(download.value.path().read_text().splitlines()) == 250
