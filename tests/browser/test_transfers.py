"""What a newcomer's browser transfers. `pytest -s` prints the figures."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.installed import obstacles_to_installing, page_with_profile, wait_for_worker
from tests.browser.table import Table
from tests.browser.waits import until_the_table_is_greeted
from tests.browser.wire import wire_to
from tests.support.contests import lobby
from tests.support.factories import finish, make_daily, make_user, start_free, start_ranked

LIMIT = 70_000


def bundles(requests):
    found = (re.search(r"/bundle/(\w+)\.\w+(\.\w+)$", request) for request in requests)
    return sorted(name[1] + name[2] for name in found if name)


@pytest.mark.parametrize("game", ["summit", "sunflower"])
@pytest.mark.parametrize("kind", ["daily", "free"])
def test_a_first_visit_to_the_table_is_under_70_kb(browser, site, tmp_path, game, kind):
    daily = make_daily(game)
    if kind == "daily":
        for number in range(50):
            finish(start_ranked(make_user(f"early-riser-{number}"), daily), 1 + number % 5)
    with wire_to(site) as wire, page_with_profile(browser, tmp_path, wire.url) as page:
        table = Table(page)
        with until_the_table_is_greeted(page):
            page.goto(daily.short_path if kind == "daily" else f"/play/{game}/")
            if kind == "daily":
                page.get_by_role("textbox").fill("Grace")
                page.keyboard.press("Enter")
            table.saved()
        table.play(["d"])
        if kind == "daily":
            expect(page.locator("[data-leaderboard]")).to_contain_text("early-riser")
        wait_for_worker(page)
        assert obstacles_to_installing(page) == []
        page.wait_for_load_state("networkidle")

        print(f"\n{game}, {kind}: {wire.received:,} bytes received, {wire.sent:,} sent")
        for part in ("/manifest", "/worker.js", "/icon-", "/favicon", "/ws/attempts/"):
            assert any(part in request for request in wire.requests), part
        assert bundles(wire.requests) == ["play.css", "play.js"]
        assert wire.received < LIMIT


def test_each_screen_loads_only_its_own_code(new_page, user):
    race, ended = lobby(user), finish(start_free(user), 1)
    screens = {
        "/": "site",
        "/players/ada/": "site",
        "/learn/summit/": "lesson",
        f"/attempts/{ended.pk}/review/": "replay",
        f"/races/{race.pk}/": "race",
        f"/races/{race.pk}/screen/": "room",
    }
    page, requests = new_page(user), []
    page.on("request", lambda request: requests.append(request.url))
    for path, name in screens.items():
        requests.clear()
        page.goto(path)
        assert bundles(requests) == [f"{name}.css", f"{name}.js"], path
