from datetime import timedelta

from playwright.sync_api import expect

from apps.leagues import members
from apps.play import moderation
from apps.seasons import planning
from tests.seasons.steps import make_season, score
from tests.support.factories import make_daily, make_user


def test_a_season_from_its_form_to_its_crown(new_page, check_page, user, time_machine):
    league, bo, daily = members.create_league(user, "The Ridge"), make_user("bo"), make_daily()
    members.join(bo, league.invite_token)
    score(user, daily, 1)
    page = new_page(user, width=390, tolerate="404")
    page.goto(f"/leagues/{league.pk}/")
    page.get_by_role("link", name="Plan a season").tap()
    page.get_by_label("Last day").fill("2027-03-14")
    page.get_by_role("button", name="Create the season").tap()
    expect(page.get_by_text("The last day cannot be before the first.")).to_be_visible()
    check_page(page)
    page.get_by_label("Last day").fill("2027-03-15")
    page.get_by_label("Mount Sunflower").uncheck()
    page.get_by_role("button", name="Create the season").tap()
    page.get_by_role("button", name="Start the season").dblclick()
    totals = page.locator(".season-table .total")
    expect(totals).to_have_text(["1", "No games"])
    assert league.seasons.get().games == ["summit"]

    # The table follows a result, and then the removal of a former member's.
    attempt = score(bo, daily, 1)
    expect(totals).to_have_text(["1½", "1½"])
    members.leave(bo, league)
    moderation.remove_result(attempt.pk, "Scouted")
    expect(totals).to_have_text(["1"])

    time_machine.move_to(daily.seals_at - timedelta(seconds=2))
    page.reload()
    expect(page.get_by_text("The crown is yours.")).to_be_visible()
    check_page(page)

    following = make_season(league, after=1)
    page.goto(f"/leagues/{league.pk}/seasons/{following.pk}/")
    planning.call_off(user, league, following.pk)
    expect(page.get_by_role("alert")).to_contain_text("It has been called off")
