from datetime import timedelta

from playwright.sync_api import expect

from apps.challenges import vetting
from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.decks import shuffled
from tests.browser.table import SUMMIT, Table
from tests.chats.steps import make_chat
from tests.support.factories import (
    finish,
    make_daily,
    make_organiser,
    make_special,
    make_user,
    start_ranked,
)
from tests.support.vectors import WINS

DECK = ", ".join(shuffled("summit", WINS["summit"]["seed"])).replace("T", "10").replace("H", "♥")


def test_a_pasted_deal_is_scheduled_played_and_moderated(time_machine, worker, user, new_page):
    opens_at = clock.now() + timedelta(hours=2)
    staff = new_page(make_organiser())
    staff.goto("/admin/")
    staff.get_by_role("link", name="New special deal").click()
    staff.get_by_label("Title").fill("Midwinter climb")
    staff.get_by_label("Opens at").fill(f"{opens_at:%Y-%m-%dT%H:%M}")
    staff.locator("[name=cards]").fill(DECK.replace("10♥", "9♥"))
    staff.get_by_role("button", name="Save and preview").click()
    expect(staff.locator(".errorlist")).to_contain_text("Doubled: 9H. Missing: TH.")
    staff.locator("[name=cards]").fill(DECK)
    staff.get_by_role("button", name="Save and preview").click()
    expect(staff.get_by_role("row", name="Verdict Winnable")).to_be_visible(timeout=90_000)
    staff.get_by_role("button", name="Publish").click()
    expect(staff.get_by_role("row", name="State Scheduled")).to_be_visible()
    special = Challenge.objects.get()

    player = new_page(user)
    player.goto("/")
    expect(player.locator("main")).not_to_contain_text("Midwinter climb")
    assert player.request.get(f"/challenges/{special.pk}/").status == 404

    time_machine.move_to(opens_at)
    watcher = new_page()
    watcher.goto(f"/challenges/{special.pk}/")
    player.reload()
    expect(player.locator("main")).to_contain_text("Midwinter climb")
    player.locator(f"a[href='/challenges/{special.pk}/play/']").first.click()
    table = Table(player)
    table.button("Start").click()
    table.saved().play(SUMMIT)
    expect(watcher.locator(".leaderboard")).to_contain_text("ada")

    staff.reload()
    staff.locator(".staff-buttons").get_by_role("link", name="Attempts").click()
    staff.locator("#result_list tbody a").click()
    staff.get_by_label("Reason").fill("Scouted with a second account")
    staff.get_by_role("button", name="Remove the result").click()
    expect(watcher.locator(".leaderboard")).not_to_contain_text("ada")


def test_the_staff_pages_are_accessible(new_page, check_page, user):
    draft, daily = make_special(published=False, seed="other"), make_daily("sunflower")
    for challenge in (draft, daily):
        vetting.appraise_challenge(challenge.pk)
    attempt = finish(start_ranked(user, daily), 12)
    root = make_user("root", is_staff=True, is_superuser=True)
    # axe itself inlines a style to read Django's @import. The test above holds these to the policy.
    page = new_page(root, tolerate="Applying inline style|style-src-elem forbids inline")
    deals = "/admin/challenges/challenge/"
    visits = [
        ("/admin/club/club/", None),
        ("/admin/", None),
        ("/admin/chats/chat/add/", None),
        (f"/admin/chats/chat/{make_chat('json://127.0.0.1').pk}/posts/", None),
        (deals, None),
        (f"{deals}add/", None),
        (f"{deals}schedule/", None),
        (f"{deals}{daily.pk}/preview/", None),
        (f"{deals}{draft.pk}/preview/", "Show the cards"),
        ("/admin/play/attempt/", None),
        (f"/admin/play/attempt/{attempt.pk}/review/", "Watch this attempt"),
        ("/api/docs/", None),
    ]
    for path, button in visits:
        page.goto(path)
        if button:
            page.get_by_role("button", name=button).click()
            expect(page.get_by_role("heading", name="This cannot be undone")).to_be_visible()
            check_page(page)
            page.get_by_role("button", name="Yes, give up my ranking").click()
            expect(page.locator(".staff-position")).to_be_visible()
        check_page(page)
