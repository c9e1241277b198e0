"""Whole races, in real browsers."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from apps.accounts.models import User
from apps.core import clock
from apps.races import hosting, joining
from tests.browser.page_text import PageText
from tests.browser.race import RaceClock, RacePage
from tests.browser.table import SUMMIT, SUNFLOWER, Table
from tests.browser.wire import wire_to
from tests.support.contests import attempt_in
from tests.support.factories import finish, make_user, play
from tests.support.pool import add_seeds, fill_pool
from tests.support.vectors import WINS
from tests.support.waiting import eventually

SEVEN_MINUTES_FAST = "{ const now = Date.now; Date.now = () => now() + 420_000; }"


@pytest.fixture
def race_clock(site, time_machine):
    return RaceClock(time_machine)


def test_three_people_race_two_rounds_and_a_rematch(new_page, check_page, race_clock):
    # Both rounds have the same cards, but only the first has the seed that gives them.
    add_seeds("summit", WINS["summit"]["seed"])
    fill_pool("summit", 3)
    host = make_user("ann")
    race = hosting.create_race(host, "summit", rounds=2, minutes=3)
    ann = RacePage(new_page(host)).open(race)
    ben = RacePage(new_page(width=360, height=640))
    ben.page.add_init_script(SEVEN_MINUTES_FAST)
    cy = RacePage(new_page(make_user("cyd")))

    # Ben has only a phone and a name. Opening the link joins nothing.
    ben.open(race)
    expect(ben.roster).to_have_text(["ann"])
    expect(ben.page.locator(".lobby")).to_contain_text("Nobody sees another’s cards")
    check_page(ben.page)
    ben.page.get_by_label("Your name").fill("ann")
    ben.button("Join the race").tap()
    ben.expect_focus("[aria-invalid=true]")
    ben.page.get_by_label("Your name").fill("ben")
    ben.button("Join the race").tap()
    expect(ben.roster).to_have_text(["ann", "ben"])
    ben.page.go_back()
    expect(ben.page.locator(".starting-line")).to_contain_text("Waiting for ann to start")
    ann.expect_heard("2 players are here.")
    check_page(ann.page)

    # Ann uses only the keyboard.
    ann.press("Start the race")
    ann.expect_heard("Round 1 of 2. It starts in # #.")
    ann.expect_focus(".cover")
    ben.expect_heard("Round 1 of 2. It starts in # #.")
    assert ben.page.locator(".card[data-rank]").count() == 0
    check_page(ben.page)
    ann.expect_heard("3", "2", "1")

    race_clock.end_state(race)
    anns, bens = ann.dealt("ann"), ben.dealt("ben")
    ann.expect_heard("Round 1 of 2. Go! It lasts 3 minutes.")
    ann.expect_focus(".card-table")
    assert ben.hidden_piles() == []
    before = len(ann.heard())
    bens.play(SUMMIT[:6], Table.by_touch)
    bens.expect_log(SUMMIT[:6])
    expect(ann.standing("ben")).to_contain_text(bens.figure("score").inner_text())
    assert ann.height_of("ben") > ann.height_of("ann") == 0
    assert ann.heard()[before:] == []

    anns.play(SUMMIT[:2])
    ann.page.reload()
    anns.saved().play(SUMMIT[2:4])
    anns.expect_log(SUMMIT[:4])
    check_page(ann.page)

    # Cyd follows the standings, sees no card, and then joins late.
    race_clock.end_state(race, seconds_early=100)
    cy.open(race)
    expect(cy.standing("ben")).to_be_visible()
    assert cy.page.locator(".card[data-rank]").count() == 0
    check_page(cy.page)
    cy.button("Join the race").click()
    cy.dealt("cyd").play(SUMMIT[:4], Table.by_mouse)
    cy.expect_heard("Round 1 of 2. Time left: 1:#.")

    race_clock.end_state(race, seconds_early=60)
    for each in (ann, ben):
        each.check_the_time()
        each.expect_heard("One minute left.")

    race_clock.end_state(race)
    ann.expect_heard(
        "Round 1 is over. You came 2nd of 3, with 40 points. Overall you are 2nd of 3. "
        "The next round follows."
    )
    ann.expect_focus(".cover")
    expect(ben.cover.locator("tr.me td")).to_have_text(["1", "ben", "110", "+3", "3"])
    check_page(ben.page)

    race_clock.end_state(race)
    ann.expect_heard("Round 2 of 2. It starts in # #.")
    race_clock.end_state(race)
    anns, bens, cys = ann.dealt("ann"), ben.dealt("ben"), cy.dealt("cyd")
    play(anns.attempt, SUMMIT[:-1])
    ann.check_the_time()
    expect(anns.notice).to_be_visible()
    anns.play(SUMMIT[-1:])
    expect(anns.ending).to_contain_text("2 rivals are still playing.")
    expect(anns.ending).to_contain_text("The round waits for ")
    expect(ann.button("Watch the others")).to_be_hidden()
    ann.expect_focus(".ending")
    for table, moves, by in ((bens, 2, Table.by_touch), (cys, 4, Table.by_mouse)):
        table.play(SUMMIT[:moves], by)
        table.resign()

    # Ann has 1.5 and 3 points, Ben 3 and 1, and Cyd 1.5 and 2.
    expect(ben.podium.locator("li")).to_have_text(
        ["1st4½ pointsann", "2nd4 pointsben", "3rd3½ pointscyd"]
    )
    eventually(lambda: "You won! You finished 1st of 3." in ann.heard()[-1])
    ann.expect_focus(".race-verdict")
    expect(ben.page.get_by_role("link", name="Review round")).to_have_count(6)
    ben.page.get_by_text("Check the cards").first.tap()
    expect(ben.page.locator("[data-verdict]")).to_contain_text(
        ["the shuffle is right", "the shuffle does not give these cards"]
    )
    check_page(ben.page)

    # Cyd is reading a review when the rematch is called.
    cy.page.get_by_role("link", name="Review round 1 of ben").click()
    expect(cy.page.locator(".review-of")).to_contain_text("Round 1, played by ben")
    expect(cy.button("Go to the rematch")).to_be_hidden()
    ann.press("Rematch")
    expect(cy.button("Go to the rematch")).to_be_in_viewport()
    check_page(cy.page)
    cy.button("Go to the rematch").click()
    for each in (ann, ben, cy):
        expect(each.roster).to_have_count(3)
        assert each.race() == ann.race() != race
    ben.page.go_back()
    expect(ben.podium).to_be_visible()
    joining.leave(User.objects.get(username="ben"), ann.race().pk)
    expect(ann.roster).to_have_count(2)
    ben.button("Go to the rematch").tap()
    expect(ann.roster).to_have_count(3)
    ann.press("Start the race")
    ben.expect_state("countdown")
    race_clock.end_state(ann.race())
    ben.dealt("ben").play(SUMMIT[:1], Table.by_touch)
    expect(cy.standing("ben")).to_contain_text("34 cards left")


def test_a_host_sets_up_a_race_against_a_bot_and_watches_a_rival(new_page, check_page, race_clock):
    host, rival = make_user("ann"), make_user("ben")
    race = hosting.create_race(host, "summit")
    ann = RacePage(new_page(host, width=390, height=664, tolerate="status of (400|503)")).open(race)
    ben = RacePage(new_page(rival)).open(race)
    ben.button("Join the race").dblclick()

    room = new_page()
    room.goto(f"/races/{race.pk}/screen/")
    ann.button("Change the settings").tap()
    ann.page.get_by_label("Game", exact=True).select_option("sunflower")
    ann.page.get_by_label("Title").fill("Friday <b>")
    ann.button("Save").tap()
    for page in (ann.page, ben.page, room):
        expect(page.locator("h1")).to_have_text("Friday <b>")
        expect(page.locator('.scene[data-game="sunflower"]').first).to_be_visible()
    room.close()

    ann.button("Hard").tap()
    expect(ben.page.locator(".roster li", has_text="Eagle Bot").locator(".bot")).to_have_text("Bot")
    ann.button("Change the settings").tap()
    ann.page.get_by_label("Minutes a round").fill("10")
    ann.page.get_by_label("Start time").fill("2020-01-01T12:00")
    ann.page.get_by_label("Those who finish may watch").check()
    ann.button("Save").tap()
    expect(ann.page.locator("#settings [role=alert]")).not_to_be_empty()
    check_page(ann.page)
    ann.page.get_by_label("Start time").fill(f"{clock.now() + timedelta(hours=2):%Y-%m-%dT%H:%M}")
    ann.button("Save").tap()
    expect(ben.page.locator(".lobby")).to_contain_text("may watch the others’ cards")
    expect(ben.page.locator(".starting-line")).to_contain_text("Starts in 1:59:")

    # The pool is empty, so the page keeps asking.
    ann.button("Start the race").tap()
    ann.expect_heard("The deals are being made. The race starts as soon as they are ready.")
    fill_pool("sunflower", 1)
    ann.expect_state("countdown")
    race_clock.end_state(race)
    anns, bens = ann.dealt("ann"), ben.dealt("ben")
    assert ann.hidden_piles() == []
    expect(ann.button("Watch ben")).to_be_hidden()
    anns.play(SUNFLOWER[:2], Table.by_touch)
    anns.resign()

    race_clock.end_state(race, seconds_early=540)
    eventually(lambda: ann.height_of("Eagle Bot") > 0)
    ann.button("Watch the others").tap()
    watched = ann.page.locator(".watching")
    expect(watched).to_contain_text("Watching Eagle Bot")
    ann.expect_focus(".watching")
    ann.button("Next rival").tap()
    bens.play(SUNFLOWER[:5])
    for pile in range(1, 8):
        label = bens.pile(pile).get_attribute("aria-label")
        expect(watched.locator(f'.pile[data-pile="{pile}"]')).to_have_attribute("aria-label", label)
    check_page(ann.page)

    ann.button("Standings").tap()
    ann.button("Remove ben").tap()
    ann.button("Yes, remove").tap()
    ben.expect_focus("[data-removed]")
    expect(ben.button("Join the race")).to_be_hidden()
    expect(ann.podium.locator("li")).to_have_text(["1st2 pointsEagle BotHard", "2nd1 pointann"])
    names = ann.page.locator("[data-rounds] bdi")
    expect(names).to_have_count(2)
    assert names.evaluate_all("(all) => all.every((name) => name.scrollWidth <= name.clientWidth)")


def test_a_racer_with_no_socket_two_tabs_and_a_broken_link(new_page, site, race_clock):
    fill_pool("summit", 1)
    host, rival = make_user("ann"), make_user("ben")
    race = hosting.create_race(host, "summit")
    joining.join(rival, race.pk)
    with wire_to(site) as wire:
        wire.refuses_sockets = True
        ben = RacePage(new_page(rival, tolerate="WebSocket connection|net::ERR_|status of 409"))
        ben.page.goto(f"{wire.url}/races/{race.pk}/")

        race_clock.move_to(clock.now() + timedelta(minutes=6))
        ben.press("Take over as host")
        ben.expect_heard("You are now the host.")
        ben.expect_focus("h1")
        ben.press("Start the race")
        ben.expect_state("countdown")
        race_clock.end_state(race)
        table = ben.dealt("ben")
        table.play(SUMMIT[:2])

        # Moves that a closed tab could not send are sent by the next.
        wire.cut()
        table.by_keys(SUMMIT[2])
        expect(table.saving).to_contain_text("Your moves are kept in this browser")
        tab = RacePage(ben.page.context.new_page())
        ben.page.close()
        wire.restore()
        tab.page.goto(f"{wire.url}/races/{race.pk}/")
        table = tab.dealt("ben")
        table.expect_log(SUMMIT[:3])

        # One that comes too late for the round is not lost in silence.
        wire.cut()
        table.by_keys(SUMMIT[3])
        race_clock.end_state(race)
        wire.restore()
        tab.expect_heard("1 move that you made could not be saved. That game had already ended.")
        expect(tab.podium).to_have_text("1st1 pointben")


def test_full_left_and_gone(new_page, monkeypatch):
    monkeypatch.setattr("apps.pages.views.race.MAX_RACERS", 2)
    host, rival = make_user("ann"), make_user("ben")
    race = joining.join(rival, hosting.create_race(host, "summit").pk)
    ann = RacePage(new_page(host)).open(race)
    guest = RacePage(new_page(tolerate="WebSocket connection|status of 404")).open(race)
    expect(guest.page.get_by_text("This race is full")).to_be_visible()
    expect(guest.button("Join the race")).to_be_hidden()

    ann.press("Leave the race")
    ann.button("Yes, leave").click()
    ann.page.wait_for_url("**/races/")
    expect(guest.page.locator(".roster li")).to_have_text("benHost")
    guest.page.get_by_label("Your name").focus()

    race.delete()
    guest.expect_focus("[data-gone]")
    expect(guest.button("Join the race")).to_be_hidden()

    # A league's race looks the same to a member who is signed out.
    path = urlsplit(guest.page.url).path
    guest.page.reload()
    guest.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    expect(guest.page.locator("main [name=next]")).to_have_value(path)


def test_all_that_a_race_shows_or_speaks_is_translated(pseudo_language, new_page, race_clock):
    fill_pool("summit", 2)
    host, rival = make_user("1"), make_user("2")
    race = hosting.create_race(host, "summit", rounds=2, allows_watching=True)
    text = PageText(new_page(host, locale=pseudo_language))
    one = RacePage(text.page).open(race)
    joining.join(rival, race.pk)
    one.button("⟦Copy the link⟧").click()
    one.button("⟦Start the race⟧").click()
    one.expect_state("countdown")
    race_clock.end_state(race)
    one.dealt("1").play([*SUMMIT[:2], "t"])
    one.button("⟦Resign⟧").click()
    one.button("⟦Yes, resign⟧").click()
    one.button("⟦Watch the others⟧").click()
    expect(one.page.locator(".watching .card[data-rank]").first).to_be_visible()
    for state in ("between", "countdown", "running", "finished"):
        race_clock.end_state(race)
        one.expect_state(state)
    expect(one.page.locator("[data-rounds] .proof")).to_have_count(2)
    assert any("You won!" in line for line in text.seen())
    assert text.untranslated() == []


def test_a_host_runs_a_race_without_playing(new_page, race_clock):
    fill_pool("summit", 1)
    host, guest = make_user("ann"), make_user("ben")
    race = hosting.create_race(host, "summit")
    joining.join(guest, race.pk)
    ann = RacePage(new_page(host)).open(race)

    ann.button("Host without playing").dblclick()
    expect(ann.roster).to_have_text(["ben"])
    expect(ann.button("Join the race")).to_be_hidden()
    ann.press("Start the race")
    ann.expect_state("countdown")
    race_clock.end_state(race)
    ann.expect_state("running")
    assert ann.page.locator(".card[data-rank]").count() == 0
    finish(attempt_in(race, guest), 2)

    expect(ann.podium.locator("li")).to_have_text(["1st1 pointben"])
    ann.press("Rematch")
    expect(ann.button("Play too")).to_be_visible()
