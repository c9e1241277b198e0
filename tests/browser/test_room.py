"""From a name typed on a phone to the podium on the room's screen."""

import json
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from apps.core import clock
from apps.play.models import Attempt
from apps.races import hosting, joining
from apps.races.documents import race_document
from apps.races.models import Race
from tests.browser.wire import wire_to
from tests.support.factories import finish, make_user, play
from tests.support.pool import fill_pool
from tests.support.times import NOON
from tests.support.vectors import WINS

# What lies outside the window, or is cut off by the part of the screen that it is in.
OUT_OF_SIGHT = """() => {
    const shown = [...document.querySelectorAll(".room :is(h1, h2, p, li, td, th, .qr-code, a)")];
    const stage = document.querySelector(".room-stage");
    return shown.filter((element) => {
        const box = element.getBoundingClientRect();
        const limit = (stage.contains(element) ? stage : document.body).getBoundingClientRect();
        const bottom = Math.min(limit.bottom, innerHeight);
        const inside = box.top > limit.top - 2 && box.bottom < bottom + 2
            && box.left > -2 && box.right < innerWidth + 2;
        return box.width && !inside;
    }).map((element) => element.outerHTML);
}"""


def assert_fits(page):
    for width, height in [(1280, 720), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"() => innerHeight === {height}")
        assert page.evaluate(OUT_OF_SIGHT) == []
        assert page.evaluate("document.documentElement.scrollHeight") == height


def test_a_visitor_plans_a_race_from_a_phone_in_their_own_zone(new_page, check_page):
    page = new_page(width=360, timezone_id="America/New_York")
    page.goto("/")
    tabs = page.locator(".site-nav a")
    assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1
    tabs.get_by_text("Races").tap()
    page.get_by_label("Your name").fill("Ana María")
    page.get_by_role("button", name="Race friends").first.tap()
    expect(page.get_by_text("You could be AnaMaría.")).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_focused()
    check_page(page)

    page.get_by_role("link", name="Plan a race").tap()
    expect(page.get_by_text("In your time zone, America/New York.")).to_be_visible()
    page.get_by_label("Your name").fill("AnaMaría ")
    page.get_by_label("Start time").fill("2027-03-19T19:30")
    check_page(page)
    page.get_by_role("button", name="Open the lobby").tap()
    page.wait_for_url(re.compile(r"/races/[-\w]{36}/$"))
    race = Race.objects.get(host__username="AnaMaría")
    assert race.starts_at == datetime(2027, 3, 19, 23, 30, tzinfo=UTC)


def test_the_screen_follows_a_race_through_a_cut_and_into_its_rematch(
    site, new_page, check_page, time_machine
):
    ada, bo = make_user("ada"), make_user("bo")
    fill_pool()
    race = hosting.create_race(ada, "summit", title="<b>Friday night")
    page, heard = new_page(ada, tolerate="WebSocket|Failed to load"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    with wire_to(site) as wire:
        page.goto(f"{wire.url}/races/{race.pk}/screen/")
        joining.join(bo, race.pk)
        expect(page.locator(".room-arrivals li")).to_have_text(["bo", "ada"])
        expect(page.get_by_role("heading", level=1)).to_have_text("<b>Friday night")
        check_page(page)

        page.get_by_role("button", name="Start the race").click()
        expect(page.locator(".room-count")).to_be_visible()
        time_machine.move_to(clock.now() + timedelta(seconds=5))
        expect(page.locator(".room-time")).to_have_text(re.compile(r"^[45]:\d\d"))
        wire.cut()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        won = finish(Attempt.objects.get(user=bo))
        wire.restore()
        rows = page.locator(".room-standings tbody tr")
        expect(rows).to_have_text([f"1bo{won.score:,}", "2ada0"])
        expect(rows.first.get_by_role("img", name="Done")).to_be_visible()
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        check_page(page)

        finish(play(Attempt.objects.get(user=ada), WINS["summit"]["moves"][:1]), 0)
        expect(page.locator(".podium-names")).to_have_text(["bo", "ada"])
        assert_fits(page)
        check_page(page)
        assert [text for text in heard if "columns" in text] == []

        page.evaluate("window.stayed = true")
        rematch, _ = hosting.rematch(ada, race.pk)
        expect(page.locator(".room-address")).to_contain_text(str(rematch.pk))
        joining.join(bo, rematch.pk)
        expect(page.locator(".room-arrivals li")).to_have_text(["bo", "ada"])
        assert (page.url, page.evaluate("stayed")) == (
            f"{wire.url}/races/{rematch.pk}/screen/",
            True,
        )

        Race.objects.all().delete()
        expect(page.get_by_text("This race is no longer here.")).to_be_visible()
        page.close()


def test_two_hundred_racers_fit_a_projector_and_each_gets_a_turn(new_page):
    race = hosting.create_race(make_user("ada"), "summit", title="W" * 60, rounds=9)
    document, sockets = race_document(race, None), []
    document["version"] += 1
    racer = document["players"][0]
    document["players"] = [
        racer | {"player": f"{n}{'W' * 36}", "score": 6300 - n, "points": 1799.5 - n // 5}
        for n in range(200)
    ]

    def stand_in(socket):
        """It answers no ping, so the page connects again now and then."""
        sockets.append(socket)
        socket.send(json.dumps(document))

    page = new_page(width=1920, height=1080)
    page.clock.install(time=NOON)
    page.route_web_socket(re.compile("/ws/races/"), stand_in)
    page.goto(f"/races/{race.pk}/screen/")
    expect(page.get_by_text("200 racers")).to_be_visible()
    for state in ["lobby", "countdown", "between", "finished", "running"]:
        document |= {"state": state, "round": 2, "version": document["version"] + 1}
        sockets[-1].send(json.dumps(document))
        expect(page.locator(".room")).to_have_attribute("data-state", state)
        assert_fits(page)

    seen = set()
    page.clock.pause_at(NOON + timedelta(hours=1))
    for _ in range(19):
        page.clock.run_for(5_000)
        seen.update(page.locator(".room-standings bdi").all_text_contents())
    assert len(seen) == 200
