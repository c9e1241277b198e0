"""What stands beside a live board follows it."""

from playwright.sync_api import expect

from apps.challenges.voiding import void
from apps.leagues import members
from apps.play import moderation
from tests.browser.table import Table
from tests.pages.histories import fill_board
from tests.support.factories import finish, make_daily, make_user, start_ranked

# The chart's shapes and the table's rows, without the white space of a template.
SPREAD = """(root) => [...root.querySelectorAll("svg > *, tbody tr")].map((each) => [
    each.tagName,
    each.getAttributeNames().sort().map((name) => `${name}=${each.getAttribute(name)}`),
    each.textContent.replace(/\\s/g, ""),
])"""


def tabs(first, *paths):
    pages = [first, *(first.context.new_page() for _ in paths[1:])]
    for page, path in zip(pages, paths, strict=True):
        page.goto(path)
        expect(page.locator(".leaderboard[data-game=summit]")).to_contain_text("Live")
    return pages


def test_ranks_and_the_spread_follow_the_board_without_a_request(new_page, user):
    daily, asked = make_daily(), []
    finish(start_ranked(user, daily), 4)
    home, board, table = tabs(new_page(user), "/", f"/challenges/{daily.pk}/", "/daily/summit/")
    expect(Table(table).ending).to_contain_text("Rank 1 of 1")
    expect(board.get_by_text("You are ahead of")).to_be_hidden()
    home.context.on("request", lambda sent: sent.resource_type == "fetch" and asked.append(sent))

    for name, moves in (("bo", None), ("cy", None), ("di", 4), ("ed", 1), ("flo", 1), ("gus", 6)):
        finish(start_ranked(make_user(name), daily), moves)
    expect(home.locator("main")).to_contain_text("You scored 40, and are 4th of 7.")
    expect(Table(table).ending).to_contain_text("Rank 4 of 7")
    expect(board.locator(".figures")).to_contain_text("4th of 7")
    expect(board.get_by_text("You are ahead of 33% of the other players.")).to_be_visible()
    # The table is still waiting for the coach.
    assert [sent for sent in asked if not sent.url.endswith("/review/")] == []

    served = new_page(user, java_script_enabled=False)
    served.goto(board.url)
    drawn, wanted = (page.locator("[data-spread]").evaluate(SPREAD) for page in (board, served))
    assert drawn == wanted


def test_a_removal_a_return_and_a_void_reach_open_pages(new_page, user):
    fill_board(daily := make_daily(), [f"rival{n}x" for n in range(51)])
    mine = finish(start_ranked(user, daily), 1)
    home, board, table = tabs(new_page(user), "/", f"/challenges/{daily.pk}/", "/daily/summit/")
    ending = Table(table).ending
    expect(ending).to_contain_text("Rank 52 of 52")

    moderation.remove_result(mine.pk, "Two accounts.")
    for part in (home.locator("main"), board.locator("main"), ending):
        expect(part).to_contain_text("This result was removed, and does not count: Two accounts.")
        expect(part).not_to_contain_text("of 5")

    [opened_since] = tabs(home.context.new_page(), "/")
    moderation.restore_result(mine.pk)
    for page in (home, board, opened_since):
        expect(page.locator("main")).to_contain_text("52nd of 52")
        expect(page.locator("main")).not_to_contain_text("Two accounts.")
        expect(page.locator(".leaderboard tr.me")).to_have_text("52ada10")
    expect(ending).to_contain_text("Rank 52 of 52")

    void(daily.pk, "The cards leaked.")
    for part in (ending, table.locator(".leaderboard")):
        expect(part).to_contain_text("deal was cancelled: The cards leaked.")
    expect(ending.locator(".badge")).to_have_count(0)


def test_a_league_page_follows_its_members_until_they_lose_access(new_page, check_page, user):
    daily, league, friend = make_daily(), members.create_league(user, "Ridge"), make_user("bo")
    [owner] = tabs(new_page(user, tolerate="WebSocket connection"), f"/leagues/{league.pk}/")
    owner.get_by_role("button", name="Revoke").focus()
    members.join(friend, league.invite_token)
    expect(owner.get_by_text("2 members")).to_be_visible()
    finish(start_ranked(friend, daily))
    expect(owner.locator("#summit-month tbody")).to_contain_text("1,065")
    expect(owner.get_by_role("button", name="Revoke")).to_be_focused()

    [member] = tabs(new_page(friend, tolerate="WebSocket connection|status of 404"), owner.url)
    owner.once("dialog", lambda dialog: dialog.accept())
    with owner.expect_event("dialog"):
        owner.get_by_role("button", name="Remove bo").click()
    expect(member.get_by_role("alert")).to_contain_text("You are no longer in this league")
    check_page(member)

    expect(owner.get_by_text("bo is out of the league")).to_be_visible()
    other_tab = owner.context.new_page()
    other_tab.goto("/accounts/logout/")
    other_tab.get_by_role("button", name="Sign out").click()
    expect(owner.get_by_role("alert")).to_contain_text("You have been signed out")
