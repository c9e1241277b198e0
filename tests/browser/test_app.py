"""The site as an app: its worker, being offline, and an upgrade under an open page."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from apps.core import brand
from apps.core.web import version
from apps.pages.templatetags import head
from apps.pages.views import installing
from tests.browser.conftest import LAN_HOST
from tests.browser.installed import wait_for_worker
from tests.browser.table import SUMMIT, Table, sit_down
from tests.browser.waits import until_the_table_is_greeted
from tests.browser.wire import wire_to
from tests.support.contests import running_race
from tests.support.factories import make_user, start_free
from tests.support.waiting import eventually

# As if the page had been away for this many minutes, and were now shown. It gives whether the page
# asked the server for its version, which it does before any reload.
COME_BACK = """(minutes) => {
    const [now, fetchAsUsual] = [Date.now, fetch];
    let asked = false;
    Date.now = () => now() + minutes * 60_000;
    window.fetch = (path, options) => {
        asked ||= path === "/version";
        return fetchAsUsual(path, options);
    };
    document.dispatchEvent(new Event("visibilitychange"));
    return asked;
}"""
WORKERS = """async () => (await navigator.serviceWorker.getRegistrations())
    .map(({ active, waiting }) => !waiting && active?.state === "activated" && active.scriptURL)"""


@pytest.fixture
def upgrade(monkeypatch):
    """Has the server answer as another version would."""

    def forget():
        head._bundle.cache_clear()
        installing._worker.cache_clear()

    def become(name):
        monkeypatch.setattr(version, "current", lambda: name)
        brand.adopt(brand.Brand(f"Summit {name}"))
        forget()

    yield become
    monkeypatch.undo()
    forget()


def expect_version(page, name):
    expect(page.locator("meta[name=version]")).to_have_attribute("content", name)
    page.wait_for_load_state()


def expect_to_stay(page, minutes):
    """The page hears of the server's version, and goes on as it is."""
    page.evaluate("window.isSamePage = true")
    with page.expect_response("**/version") as answer:
        page.evaluate(COME_BACK, minutes)
    answer.value.finished()
    # A page that means to reload asks once more, or has gone.
    assert not page.evaluate(COME_BACK, 0)
    page.evaluate("fetch('/healthz').then(() => {})")
    assert page.evaluate("window.isSamePage")


def test_the_worker_keeps_nothing_and_doubles_nothing(new_page, site, user, check_page):
    attempt = start_free(user)
    page = new_page(user, width=390, service_workers="allow", tolerate="ERR_|503|WebSocket")
    with wire_to(site) as wire:
        page.goto(wire.url)
        wait_for_worker(page)
        wire.requests.clear()

        table = Table(page, attempt).open(f"{wire.url}/play/summit/")
        assert page.evaluate("Boolean(navigator.serviceWorker.controller)")
        table.play(SUMMIT[:2])
        table.expect_log(SUMMIT[:2])
        page.goto(f"{wire.url}/account/")
        with page.expect_download() as download:
            page.locator('[href="/account/export/everything/"]').click()
        assert user.username in Path(download.value.path()).read_text()
        page.goto(f"{wire.url}/leagues/")
        page.get_by_role("textbox").fill("Ridge")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Ridge")
        page.goto(f"{wire.url}/how-to-play/")

        asked = [each for each in wire.requests if "/static/" not in each and "/ws/" not in each]
        assert len(asked) == len(set(asked))
        assert {"POST /leagues/", "GET /how-to-play/summit/"} <= set(asked)
        assert not any("/worker.js" in each or "/version" in each for each in asked)
        assert page.evaluate("caches.keys()") == []
        assert page.evaluate("indexedDB.databases()") == []

        wire.cut()
        for path in ("/account/", "/play/summit/"):
            page.goto(wire.url + path)
            expect(page.locator("h1")).to_have_text("No signal up here")
            assert user.username not in page.locator("body").inner_text()
        expect(page.locator("h1")).to_have_css("font-weight", "700")
        check_page(page)
        wire.restore()
        page.get_by_role("link", name="Try again").click()
        table.expect_log(SUMMIT[:2])


def test_an_upgrade_replaces_the_page_and_the_worker_without_a_loop(new_page, upgrade):
    upgrade("old")
    page = new_page(service_workers="allow")
    page.goto("/fairness/")
    wait_for_worker(page)
    [old_worker] = page.evaluate(WORKERS)
    expect_to_stay(page, 2)

    upgrade("new")
    page.evaluate(COME_BACK, 2)
    expect_version(page, "new")
    new_worker = old_worker.partition("/worker.js")[0] + installing.worker_address()
    assert new_worker != old_worker
    eventually(lambda: page.evaluate(WORKERS) == [new_worker])

    # A process that has yet to be replaced.
    upgrade("old")
    expect_to_stay(page, 2)
    page.evaluate(COME_BACK, 10)
    expect_version(page, "old")


def test_a_table_hears_of_an_upgrade_from_a_reply_or_a_reconnection(new_page, site, user, upgrade):
    page = new_page(user, tolerate="ERR_|WebSocket")
    hide = "Object.defineProperty(document, 'hidden', { value: true })"
    with wire_to(site) as wire:
        table = Table(page).open(f"{wire.url}/play/summit/")
        upgrade("new")
        table.button("New deal").click()
        eventually(lambda: wire.requests.count("POST /api/v1/attempts/") == 2)
        assert "GET /version" not in wire.requests
        # Out of sight, a page asks only for a reason, and need not wait until it is left alone.
        page.evaluate(hide)
        eventually(lambda: page.evaluate(COME_BACK, 0))
        expect_version(page, "new")

        with until_the_table_is_greeted(page):
            page.goto(f"{wire.url}/play/summit/")
        page.evaluate(hide)
        upgrade("newer")
        with until_the_table_is_greeted(page):
            wire.cut()
            wire.restore()
        page.evaluate(COME_BACK, 0.5)
        expect_version(page, "newer")


def test_an_upgrade_waits_for_a_drag_and_for_a_move_to_be_saved(new_page, user, upgrade):
    page, held = new_page(user), []
    page.route_web_socket("**/ws/attempts/**", lambda socket: None)
    table = sit_down(page, user, "summit")
    upgrade("new")
    page.mouse.move(5, 5)
    page.mouse.down()
    expect_to_stay(page, 2)
    page.mouse.up()

    page.route("**/moves/", lambda route: held.append(route))
    table.by_keys(SUMMIT[0])
    eventually(lambda: page.title() and held)
    expect_to_stay(page, 61)
    page.unroute("**/moves/")
    table.saved()
    page.evaluate(COME_BACK, 2)
    expect_version(page, "new")
    table.expect_log(SUMMIT[:1])


def test_an_upgrade_waits_for_a_form_and_for_a_race(new_page, user, upgrade):
    race = running_race(user, make_user("grace"))
    form, racer = new_page(user), new_page(user)
    form.goto("/leagues/")
    form.get_by_role("textbox").fill("Half a na")
    Table(racer).open(f"/races/{race.pk}/")
    upgrade("new")
    expect_to_stay(form, 60)
    expect_to_stay(racer, 2)

    form.get_by_role("textbox").fill("")
    form.evaluate(COME_BACK, 2)
    expect_version(form, "new")


def test_an_upgrade_spares_a_token_that_is_shown_only_once(new_page, user, upgrade):
    page = new_page(user)
    page.goto(reverse("pages:tokens"))
    page.get_by_role("textbox").fill("Results")
    page.keyboard.press("Enter")
    expect(page.locator("[data-secret]")).to_be_visible()
    page.wait_for_load_state()
    upgrade("new")
    expect_to_stay(page, 60)


def test_plain_http_has_no_worker_but_follows_upgrades(new_page, site, settings, upgrade):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_HOST]
    page = new_page(service_workers="allow", tolerate="Cross-Origin-Opener-Policy")
    Table(page).open(f"http://{LAN_HOST}:{urlsplit(site.url).port}/play/summit/")
    assert not page.evaluate("'serviceWorker' in navigator")
    upgrade("new")
    page.evaluate(COME_BACK, 2)
    expect_version(page, "new")
