"""A stranger plays a daily of each game to its end, in Firefox and in WebKit."""

import re

import pytest

from apps.play.models import Attempt
from tests.browser.engines import firefox, webkit
from tests.browser.page_errors import take_errors, watch_for_errors
from tests.browser.table import SUMMIT, SUNFLOWER
from tests.browser.visitor import Visitor
from tests.browser.wire import wire_to
from tests.support.factories import make_daily
from tests.support.waiting import eventually

# Selenium warns of a call that it makes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

# From here Mount Sunflower's line needs only the foundations.
FINISH_FROM = -16


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.fixture
def visitor(driver, site, settings, monkeypatch):
    watch_for_errors(settings, monkeypatch)
    visitor = Visitor(driver, site)
    yield visitor
    errors = take_errors(driver)
    driver.execute_script("localStorage.clear()")
    driver.delete_all_cookies()
    driver.get("about:blank")
    assert errors == []


def start_daily(visitor, game, *switches):
    make_daily(game)
    visitor.open(f"/daily/{game}/")
    visitor.see(".overlay [name=username]").send_keys("Grace")
    visitor.press(".overlay button", "Start")
    visitor.saved()
    visitor.press(".actions button", "Settings")
    for name in switches:
        visitor.press(f"#device-settings [data-switch={name}]")
        visitor.see(f"#device-settings [data-switch={name}]:checked")
    visitor.press("#device-settings button", "Close")


def expect_ranked_win(visitor, result):
    visitor.see(".ending", result)
    visitor.see(".ending", "Rank 1 of 1")
    attempt = Attempt.objects.get()
    assert (attempt.user.username, attempt.mode, attempt.ending) == ("Grace", "ranked", "won")
    return attempt


def test_summit_on_an_upright_phone(visitor):
    visitor.resize(500, 740)
    start_daily(visitor, "summit", "sound")
    for move in SUMMIT:
        visitor.move(move)

    assert expect_ranked_win(visitor, "1,065 points").entries == SUMMIT


def test_sunflower_by_taps_and_drags_on_a_phone_on_its_side(visitor):
    visitor.resize(667, 375)
    start_daily(visitor, "sunflower", "hand")
    line = SUNFLOWER[:FINISH_FROM]
    for number, move in enumerate(line):
        visitor.move(move, drag=number % 2 == 1)

    attempt = Attempt.objects.get()
    assert attempt.entries == line
    drawn = visitor.drawn()
    columns = [drawn.get(str(number), []) for number in range(1, 8)]
    assert columns == attempt.playthrough.position.view()["columns"]

    visitor.press(".actions button", "Finish")
    assert len(expect_ranked_win(visitor, "52 of 52 cards").entries) == len(SUNFLOWER)


def test_a_page_s_errors_are_noticed(visitor):
    visitor.open("/fairness/")
    visitor.driver.execute_script(
        """for (const [name, value] of [["src", "/missing.js"], ["text", "0"]])
            document.head.append(Object.assign(document.createElement("script"), {[name]: value}));
        addEventListener("click", window.JSON.parse);"""
    )
    visitor.press("h1")

    errors = []
    eventually(lambda: errors.extend(take_errors(visitor.driver)) or len(errors) >= 3)
    for sign in ("missing.js", "script-src", "JSON|Script error"):
        assert re.search(sign, str(errors))


def test_the_offline_page_shows_and_leads_back(driver, site):
    with wire_to(site) as wire:
        visitor = Visitor(driver, wire)
        visitor.open("/fairness/")
        driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
        visitor.open("/archive/")
        assert wire.requests.count("GET /archive/") == 1
        wire.cut()
        visitor.open("/boards/")
        wire.restore()
        visitor.press("a", "Try again")
        visitor.see("h1", "Leaderboards")
