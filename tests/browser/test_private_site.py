"""A private site, as people come in and go out."""

from playwright.sync_api import expect

from apps.accounts.models import Invitation
from apps.accounts.moderation import set_suspended
from tests.support.contests import lobby
from tests.support.factories import make_daily


def test_a_stranger_with_a_races_link_gets_there_by_an_invitation(
    settings, new_page, check_page, user
):
    settings.PRIVATE = settings.INVITATION_ONLY = True
    page = new_page(width=390, height=664)
    page.goto(f"/races/{lobby(user).pk}/")
    expect(page.get_by_text("This site is private.")).to_be_visible()
    expect(page.get_by_role("navigation")).to_have_count(0)
    check_page(page)

    page.goto(f"/accounts/invitation/{Invitation.objects.create().token}/")
    by_name = page.get_by_role("link", name="Play with only a name")
    expect(by_name).to_be_in_viewport(ratio=1)
    by_name.click()
    page.get_by_label("Your name").fill("bo")
    page.get_by_role("button", name="Use this name").click()
    expect(page.get_by_text("people need an account here")).to_be_visible()


def test_an_open_board_gives_way_when_its_viewer_is_suspended(settings, new_page, user):
    settings.PRIVATE = True
    page = new_page(user, tolerate="WebSocket")
    page.goto(f"/challenges/{make_daily().pk}/")
    expect(page.get_by_text("Live", exact=True)).to_be_visible()
    set_suspended(user, suspended=True)
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
