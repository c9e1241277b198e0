from playwright.sync_api import expect

from apps.puzzles.models import Progress
from tests.browser.table import Table
from tests.support.coaching import give_coach
from tests.support.factories import finish, start_free


def test_puzzles_are_missed_and_solved_on_a_phone(new_page, user, check_page):
    summit = give_coach(finish(start_free(user), 16), {13: 120})
    give_coach(finish(start_free(user, "sunflower"), 8), {5: 35})
    page = new_page(user, width=390, height=700, tolerate="ERR_FAILED")
    table, verdict = Table(page), page.locator("[data-verdict]")
    asking = page.locator(".card-table[data-state=asking]")
    page.goto("/players/ada/")
    page.get_by_role("link", name="Puzzles").click()
    asking.wait_for()
    view = summit.playthrough.steps()[13].position.view()
    table.expect_view(view)

    # A card that does not fit is no answer. A lost reply is asked for again, and counts once.
    table.by_touch("3")
    expect(table.notice).to_contain_text("is not one above or below")
    page.route("**/puzzle/", lambda route: (route.fetch(), route.abort()), times=1)
    table.by_touch("d")
    table.by_touch("2")
    expect(verdict).to_contain_text("Not this time")
    expect(verdict).to_contain_text("from column 1. It cost about 120 points.")
    expect(verdict).to_contain_text("from column 2. No other move does better.")
    expect(verdict).to_be_focused()
    expect(page.locator('.sprite[data-pile="2"] .hinted')).to_have_count(1)
    table.expect_view(view)
    check_page(page)

    page.get_by_role("link", name="Next").click()
    expect(page.locator("h1")).to_have_text("Mount Sunflower")
    asking.wait_for()
    table.by_keys("3-4x2")
    expect(verdict).to_contain_text("Solved!")
    page.keyboard.press("n")
    expect(page.locator("main")).to_contain_text("All done for now")
    assert sorted(Progress.objects.values_list("move", "solved", "tries")) == [
        ("3-4x2", True, 1),
        ("d", False, 1),
    ]
