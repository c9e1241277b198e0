"""League tabs, and who else is playing."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from apps.core import clock, relay
from apps.leagues import members
from tests.browser.table import Table
from tests.support.factories import finish, make_daily, make_special, make_user, play, start_ranked
from tests.support.waiting import eventually


def board_sockets(page):
    """Gives the addresses of the boards' sockets that are open."""
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.on("request", lambda request: request.is_navigation_request() and sockets.clear())
    return lambda: (
        page.evaluate("true")
        and [each.url for each in sockets if "leaderboard" in each.url and not each.is_closed()]
    )


def test_a_league_is_followed_from_the_home_page_to_the_result(
    new_page, check_page, user, monkeypatch
):
    monkeypatch.setattr(relay, "POLL_SECONDS", 0.2)
    daily, bo, cy = make_daily(), make_user("bo"), make_user("cy")
    for number in range(19):
        members.create_league(user, f"League {number:02} {'W' * 50}")
    league = members.create_league(bo, "Ridge <walkers>")
    for friend in (user, cy):
        members.join(friend, league.invite_token)
    finish(start_ranked(make_user("outsider"), daily))
    page = new_page(user, width=360, tolerate="WebSocket connection|status of 404")
    open_sockets = board_sockets(page)

    page.goto("/")
    card = page.locator(f"#leaders-{daily.pk}")
    expect(card.locator("tbody")).to_contain_text("outsider")
    bos_game = start_ranked(bo, daily)
    expect(card).to_contain_text("1 playing now")
    card.get_by_role("tab", name="Everyone").press("End")
    expect(card.get_by_role("tab", selected=True)).to_have_text("Ridge <walkers>")
    expect(card.get_by_role("tab", selected=True)).to_be_focused()
    expect(card.get_by_role("tab", selected=True)).to_be_in_viewport(ratio=1)
    expect(card.get_by_role("tabpanel")).to_contain_text("Playing now 1boYet to play 2adacy")
    eventually(lambda: [str(league.pk) in url for url in open_sockets()] == [True, True])
    check_page(page)

    play(start_ranked(user, daily), ["4"])
    table = Table(page).open("/daily/summit/")
    expect(page.locator(".game-side")).to_contain_text("2 playing now")
    assert [str(league.pk) in url for url in open_sockets()] == [True]
    table.resign()
    expect(table.ending).to_contain_text("Rank 1 of 1")
    finish(bos_game, 4)
    expect(table.ending).to_contain_text("Rank 2 of 2")
    expect(page.locator(".game-side")).not_to_contain_text("playing now")
    check_page(page)
    table.ending.get_by_role("tab", selected=True).press("ArrowRight")
    expect(table.ending).to_contain_text("Rank 3 of 3")
    table.ending.get_by_role("tab", name="Everyone").press("ArrowLeft")

    home = page.context.new_page()
    home.goto("/")
    said = home.get_by_text("You scored").locator("visible=true")
    expect(said).to_have_text("You scored 10, and are 2nd of 2 in Ridge <walkers>.")
    link = home.get_by_role("link", name="The whole board").first
    expect(link).to_have_attribute("href", re.compile(f"{league.pk}/days/.*{daily.pk}"))

    members.remove_member(bo, league, user)
    expect(said).to_have_text("You scored 10, and are 3rd of 3.")
    expect(table.ending).to_contain_text("Rank 3 of 3")
    for each in (home, page):
        expect(each.get_by_role("tab", name="Ridge")).to_have_count(0)


def test_a_special_opens_on_the_home_page_and_ends_at_the_table(new_page, user, time_machine):
    opens_at, minutes = clock.now() + timedelta(hours=1), timedelta(minutes=8)
    special = make_special(
        opens_at=opens_at, closes_at=opens_at + minutes, extra_time=timedelta(0), announced=True
    )
    user.set_unusable_password()
    user.save()
    page = new_page(user)
    page.clock.install()
    page.goto("/")
    expect(page.locator("#announced")).to_contain_text("A special")
    time_machine.move_to(opens_at)
    page.clock.fast_forward("01:00:02")
    expect(page.get_by_role("link", name="Play the special")).to_be_visible()
    expect(page.locator("#announced")).to_have_count(0)

    play(start_ranked(user, special), ["4"])
    table = Table(page).open(f"/challenges/{special.pk}/play/")
    page.clock.fast_forward("07:10")
    expect(page.get_by_role("status").filter(has_text="Less than a minute")).to_have_count(1)
    time_machine.shift(minutes)
    page.clock.fast_forward("00:55")
    expect(table.ending).to_contain_text("Time ran out")
    expect(table.ending).to_contain_text("Rank 1 of 1")
    expect(table.ending.get_by_role("link", name="Add a password")).to_be_visible()
