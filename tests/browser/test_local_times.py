"""Times are the reader's own, far from the site's zone and when the clocks change."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.contests import lobby
from tests.support.factories import finish, make_daily, make_special, start_free, start_ranked


@pytest.mark.parametrize(
    ("zone", "locale", "start", "time"),
    [
        ("Pacific/Auckland", "en-GB", "2027-03-15T18:30Z", "16 Mar, 07:30"),
        # London's clocks go forward on the 28th, and Auckland's back on 4 April.
        ("Europe/London", "en-US", "2027-03-28T18:30Z", "28 Mar, 7:30 PM"),
        ("Pacific/Auckland", "it-IT", "2027-04-03T14:30Z", "4 Apr, 02:30 GMT+12"),
    ],
)
def test_a_races_list_and_lobby_agree(new_page, user, zone, locale, start, time):
    race = lobby(user, starts_at=datetime.fromisoformat(start), listed=True)
    page = new_page(user, timezone_id=zone, locale=locale)
    page.goto("/races/")
    expect(page.locator(".race-start time").first).to_have_text(time)
    page.goto(f"/races/{race.pk}/")
    expect(page.get_by_text(f"It starts on {time}.").first).to_be_attached()


def test_a_games_day_is_the_readers_but_a_dailys_is_everyones(new_page, user, check_page):
    finish(start_ranked(user, make_daily()), 1)
    finish(start_free(user), 1)
    page = new_page(user, timezone_id="Pacific/Auckland")
    page.goto("/players/ada/")
    days = page.locator(".history td:first-child small")
    expect(days).to_have_text(["16 Mar 2027 · Free deal", "15 Mar 2027 · Daily #1"])
    check_page(page)


def test_a_page_that_fetches_itself_again_stays_in_the_readers_zone(new_page):
    special = make_special(closes_at=datetime(2027, 3, 16, 0, 0, tzinfo=UTC))
    page = new_page(timezone_id="Asia/Kolkata", locale="en-GB")
    page.clock.install()
    page.goto(f"/challenges/{special.pk}/")
    expect(page.locator(".banner")).to_contain_text("Open until 16 Mar, 05:30.")
    special.closes_at = datetime(2027, 3, 16, 20, 0, tzinfo=UTC)
    special.save()
    page.clock.fast_forward("13:00:00")
    expect(page.locator(".banner")).to_contain_text("Open until 17 Mar, 01:30.")
