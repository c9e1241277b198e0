from datetime import timedelta

import pytest
from playwright.sync_api import expect

from apps.challenges.voiding import void
from apps.core import clock
from apps.play.models import Attempt
from tests.browser.table import SUMMIT, Table
from tests.browser.wire import wire_to
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_ranked,
)
from tests.support.tokens import token_for


def rows(page):
    return page.locator(".leaderboard tbody tr")


def test_a_newcomer_finishes_the_daily_while_another_browser_watches(new_page, user):
    make_daily(appraised=True, winnable=True, par=2915, fair_score=1500)
    watcher = new_page(user)
    watcher.goto("/daily/summit/")
    expect(watcher.locator(".leaderboard")).to_contain_text("No results yet")
    watcher.evaluate("window.neverReloaded = true")

    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily/summit/")
    page.get_by_role("banner").get_by_role("link", name="Sign up").click()
    page.locator("[name=username]").fill("grace")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")

    table = Table(page)
    expect(page.locator(".overlay")).to_contain_text("only one attempt")
    assert not Attempt.objects.exists()
    table.button("Start").click()
    table.saved().play(SUMMIT)

    expect(table.ending).to_contain_text("Rank 1 of 1")
    expect(table.ending).to_contain_text("expert bot1,500Best possible, knowing the stock2,915")
    expect(rows(page)).to_have_class(["me"])
    expect(rows(watcher)).to_have_text(["1grace1,065"])
    assert watcher.evaluate("window.neverReloaded")

    table.button("Share").click()
    expect(table.button("Copied")).to_be_visible()
    assert "1,065 points" in page.evaluate("navigator.clipboard.readText()")


def test_resigning_a_ranked_game_asks_first(new_page, check_page, user):
    attempt = play(start_ranked(user, make_daily()), SUMMIT[:1])
    table = Table(new_page(user), attempt).open("/daily/summit/")
    table.button("Resign").click()
    check_page(table.page)
    table.button("Keep playing").click()
    table.play(SUMMIT[1:2])
    table.expect_log(SUMMIT[:2])

    table.button("Resign").click()
    table.button("Yes, resign").click()
    expect(table.ending).to_contain_text("You resigned10 points")
    expect(table.button("Share")).to_be_visible()
    check_page(table.page)

    table.page.reload()
    expect(table.ending).to_contain_text("Rank 1 of 1")


def test_the_board_reorders_and_catches_up_after_a_cut(site, new_page, user):
    daily = make_daily()
    finish(start_ranked(user, daily), 1)
    with wire_to(site) as wire:
        page = new_page(user, tolerate="WebSocket connection|net::ERR_")
        page.goto(f"{wire.url}/daily/summit/")
        expect(rows(page)).to_have_text(["1ada10"])

        wire.cut()
        expect(page.locator(".leaderboard")).to_contain_text("Reconnecting")
        finish(start_ranked(make_user("grace"), daily), 4)
        wire.restore()
        expect(rows(page)).to_have_text(["1grace40", "2ada10"])


def test_the_board_reconnects_after_a_sleep(new_page, user):
    make_daily()
    page = new_page(user)
    page.clock.install()
    page.goto("/daily/summit/")
    expect(page.locator(".leaderboard")).to_contain_text("Live")
    with page.expect_websocket():
        page.clock.fast_forward("10:00")
    expect(page.locator(".leaderboard")).to_contain_text("Live")


def test_a_player_outside_the_top_fifty_still_sees_their_rank_and_mark(new_page, user):
    token_for(user, "play")
    daily = make_daily()
    for number in range(51):
        finish(start_ranked(make_user(f"rival{number}"), daily), 3)
    play(start_ranked(user, daily), SUMMIT[:1])

    table = Table(new_page(user)).open("/daily/summit/")
    expect(rows(table.page)).to_have_count(50)
    table.button("Resign").click()
    table.button("Yes, resign").click()

    expect(rows(table.page).last).to_have_text("52Bot ada10")
    expect(rows(table.page).last).to_be_in_viewport()


def test_a_void_ends_the_game_under_way(new_page, user):
    daily = make_daily()
    table = Table(new_page(user), start_ranked(user, daily)).open("/daily/summit/")
    void(daily.pk, "The cards leaked.")

    expect(table.ending).to_contain_text("This deal was cancelled")
    table.expect_log([])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Not checked"),
        ({}, "Special"),
        ({"appraised": True}, "Not proved winnable"),
        ({"appraised": True, "winnable": True, "difficulty": "hard"}, "Hard"),
        ({"known": True}, "Known deal"),
        ({"title": "<b>Bold</b>"}, "&lt;b&gt;Bold"),
    ],
)
def test_a_challenge_is_labelled(caller, fields, words):
    page = caller.get(f"/challenges/{make_special(**fields).pk}/play/").text
    assert words in page
    assert "data-start" in page


def test_a_closed_or_voided_challenge_cannot_be_started(caller):
    closed = make_special(opens_at=clock.now() - timedelta(days=3))
    voided = make_special(voided_at=clock.now(), void_reason="The cards leaked.")
    for challenge, words in ((closed, "has closed"), (voided, "The cards leaked.")):
        page = caller.get(f"/challenges/{challenge.pk}/play/").text
        assert words in page
        assert "data-start" not in page


def test_after_midnight_the_daily_leads_back_to_the_unfinished_game(caller, user, time_machine):
    midnight = clock.midnight(clock.today() + timedelta(days=1))
    attempt = play(start_ranked(user, make_daily()), SUMMIT[:1])
    for minutes, offered in ((1, True), (61, False)):
        time_machine.move_to(midnight + timedelta(minutes=minutes))
        page = caller.get("/daily/summit/").text
        assert "data-start" in page
        assert (f"/attempts/{attempt.pk}/" in page) == offered
