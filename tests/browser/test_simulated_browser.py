"""The benchmarks' simulated browser costs the server what a real one does."""

import asyncio
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

from playwright.sync_api import expect

from apps.play.models import Attempt
from apps.races import hosting, joining, rounds
from benchmarks.service.browser import FREE_GAME_MOVES, Browser, Pace
from benchmarks.service.network import Network, Traffic
from benchmarks.service.racing_browser import RacingBrowser
from tests.browser.installed import page_with_profile, wait_for_worker
from tests.browser.race import RacePage
from tests.browser.table import SUMMIT, Table
from tests.browser.waits import until_the_table_is_greeted, wait_for_pictures
from tests.browser.wire import wire_to
from tests.stack.rig.players import Account, Ledger
from tests.support.clients import Caller
from tests.support.factories import make_daily, make_user, play, start_ranked
from tests.support.pool import fill_pool
from tests.support.waiting import at_once, eventually

ASK_FOR_REVIEW = "POST /api/v1/attempts/{id}/review/"
MOVE, PING = "SEND moves seq", "SEND ping"
# Playwright does not report these, so they are compared at a relay, in a test of their own.
INSTALLING = re.compile("/manifest|/worker|/icon-")


def overhear(page):
    traffic = Traffic()

    def note_request(request):
        address = urlsplit(request.url)
        if address.scheme == "http":
            traffic.note(f"{request.method} {request.url.partition(address.netloc)[2]}")

    def note_socket(socket):
        traffic.note(f"SOCKET {socket.url.partition(urlsplit(socket.url).netloc)[2]}")
        socket.on("framesent", lambda text: traffic.note_message(json.loads(text)))

    page.on("request", note_request)
    page.on("websocket", note_socket)
    return traffic


def visit_in_chromium(page, daily):
    traffic, table = overhear(page), Table(page)

    def read(path):
        page.goto(path, wait_until="networkidle")
        for board in page.locator("[data-leaderboard]").all():
            expect(board).to_contain_text("Live")

    def review():
        expect(table.button("Share")).to_be_visible()
        expect(table.ending).to_contain_text("Coach’s estimate")
        page.get_by_role("link", name="Review", exact=True).click()

    read("/")
    # The last of them is in Mount Sunflower's empty board, which shows only once it is live.
    wait_for_pictures(page)
    read("/daily/summit/")
    with until_the_table_is_greeted(page):
        table.button("Start").click()
    table.saved().play(SUMMIT)
    review()
    expect(page.locator("[data-review]")).to_contain_text("The moves that mattered")
    with until_the_table_is_greeted(page):
        table.open("/play/summit/")
    table.play(["d"] * FREE_GAME_MOVES)
    table.resign()
    review()
    table.button("Hindsight").click()
    expect(table.button("Best line")).to_be_visible()
    read(f"/challenges/{daily.pk}/")
    page.wait_for_load_state("networkidle")
    return traffic.sent


async def simulate_visit(site, account, **options):
    network, ledger = Network(urlsplit(site.url).port, account), Ledger()
    browser = Browser(network, account, ledger, Pace(move=0, page=0), seed=0)
    await browser.visit(**options)
    await browser.leave()
    assert not ledger.setbacks
    return network.traffic.sent


def account_of(user):
    return Account(user.username, Caller(user).cookies["sessionid"].value)


def run(simulation):
    """Playwright's event loop has this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, simulation).result()


def comparable(sent):
    """Chromium reports what its cache answers too. Games and the solver's work vary in length."""
    return Counter(
        {
            what: 1 if what in (MOVE, PING, ASK_FOR_REVIEW) or "/static/" in what else times
            for what, times in sent.items()
            if not INSTALLING.search(what)
        }
    )


def test_it_sends_what_chromium_sends(new_page, site, worker, user):
    daily = make_daily(appraised=True, winnable=True, par=2915, fair_score=1500)
    # So that the board's message lists neither everyone nor these two.
    for number in range(51):
        attempt = start_ranked(make_user(f"early{number}"), daily)
        attempt.log, attempt.seq = " ".join(SUMMIT[:-1]), len(SUMMIT) - 1
        attempt.save()
        play(Attempt.objects.get(pk=attempt.pk), SUMMIT[-1:])

    def simulate(name, **options):
        return run(simulate_visit(site, account_of(make_user(name)), **options))

    real = visit_in_chromium(new_page(user), daily)
    simulated = simulate("grace", review=True)
    assert comparable(simulated) == comparable(real)
    assert min(simulated[ASK_FOR_REVIEW], real[ASK_FOR_REVIEW]) >= 4

    whole, without = comparable(simulate("alan")), comparable(simulate("joan", verdict=False))
    assert whole == without + Counter([ASK_FOR_REVIEW])


def test_it_installs_what_chromium_installs(browser, site, worker, user, tmp_path):
    make_daily()
    simulated = run(simulate_visit(site, account_of(user), verdict=False))
    with wire_to(site) as wire, page_with_profile(browser, tmp_path, wire.url) as page:
        page.goto("/")
        wait_for_worker(page)
        eventually(lambda: any("/icon-" in request for request in wire.requests))
        for path in ("/daily/summit/", "/boards/"):
            page.goto(path, wait_until="networkidle")
    real = sorted(filter(INSTALLING.search, wire.requests))
    assert sorted(filter(INSTALLING.search, simulated.elements())) == real


def race_in_chromium(page, race):
    traffic, racer = overhear(page), RacePage(page)
    racer.open(race)
    # Playwright hears of events only during a call to it.
    eventually(lambda: page.title() and traffic.sent[PING])
    racer.button("Join the race").click()
    expect(racer.roster).to_have_count(2)
    with until_the_table_is_greeted(page):
        start_and_leave(race)
    racer.table.saved().play(SUMMIT)
    expect(racer.podium).to_be_visible()
    page.wait_for_load_state("networkidle")
    return traffic.sent


async def simulate_race(site, account, race):
    network, ledger = Network(urlsplit(site.url).port, account), Ledger()
    browser = RacingBrowser(network, account, ledger, Pace(move=0, page=0), seed=0)
    await browser.enter(str(race.pk), as_host=False)
    await asyncio.to_thread(at_once, lambda: start_and_leave(race))
    await asyncio.wait_for(browser.finished.wait(), 60)
    await browser.leave()
    assert not ledger.setbacks
    return network.traffic.sent


def start_and_leave(race):
    """So that the round waits for the guest alone."""
    hosting.start(race.host, race.pk)
    joining.leave(race.host, race.pk)


def test_a_racer_sends_what_chromium_sends(new_page, site, user, monkeypatch):
    monkeypatch.setattr(rounds, "COUNTDOWN", timedelta(seconds=1))
    fill_pool()
    first, second = (hosting.create_race(user, "summit") for _ in range(2))
    real = race_in_chromium(new_page(make_user("grace")), first)
    simulated = run(simulate_race(site, account_of(make_user("alan")), second))
    # It moves before its table's socket is open, as a hurried person may.
    del simulated["POST /api/v1/attempts/{id}/moves/"]
    # It also fetches all of the stylesheet's pictures, and Chromium only those that it shows.
    for picture in [what for what in simulated.keys() - real.keys() if "/static/art/" in what]:
        del simulated[picture]
    assert comparable(simulated) == comparable(real)
