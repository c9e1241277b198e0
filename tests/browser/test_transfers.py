"""What a newcomer's browser transfers. `pytest -s` prints the figures."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAN_HOST
from tests.browser.installed import obstacles_to_installing, page_with_profile, wait_for_worker
from tests.browser.table import Table
from tests.browser.waits import until_the_table_is_greeted
from tests.browser.wire import wire_to
from tests.support.contests import lobby
from tests.support.factories import finish, make_daily, make_user, start_free, start_ranked

LIMIT = 70_000
LOOPBACK = "127.0.0.1"


def bundles(requests):
    found = (re.search(r"/bundle/(\w+)\.\w+(\.\w+)$", request) for request in requests)
    return sorted(name[1] + name[2] for name in found if name)


@pytest.mark.parametrize(
    ("game", "kind", "host", "language"),
    [
        *product(["summit", "sunflower"], ["daily", "free"], [LOOPBACK], ["en"]),
        ("sunflower", "daily", LAN_HOST, "en"),
        ("sunflower", "daily", LOOPBACK, "de"),
        ("sunflower", "daily", LAN_HOST, "de"),
    ],
)
def test_a_first_visit_to_the_table_is_under_70_kb(
    browser, site, settings, tmp_path, game, kind, host, language
):
    """On loopback, as on HTTPS, Chromium takes Brotli and the worker. On a LAN it takes neither."""
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_HOST]
    daily = make_daily(game)
    for number in range(50 if kind == "daily" else 0):
        finish(start_ranked(make_user(f"early-riser-{number}"), daily), 1 + number % 5)
    with (
        wire_to(site) as wire,
        page_with_profile(browser, tmp_path, wire.url.replace(LOOPBACK, host), language) as page,
    ):
        table = Table(page)
        with until_the_table_is_greeted(page):
            page.goto(daily.short_path if kind == "daily" else f"/play/{game}/")
            if kind == "daily":
                expect(page.locator("[data-leaderboard]")).to_contain_text("early-riser")
                page.get_by_role("textbox").fill("Grace")
                page.keyboard.press("Enter")
            table.saved()
        table.play(["d"])
        if kind == "daily":
            expect(page.locator("[data-leaderboard]")).to_contain_text("early-riser")
        if host == LOOPBACK:
            wait_for_worker(page)
            assert obstacles_to_installing(page) == []
            for part in ("/manifest", "/worker.js", "/icon-"):
                assert any(part in request for request in wire.requests), part
        page.wait_for_load_state("networkidle")

        visit = f"{game}, {kind}, {host}, {language}"
        print(f"\n{visit}: {wire.received:,} bytes received, {wire.sent:,} sent")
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
