import re
from datetime import timedelta

from playwright.sync_api import expect

from apps.accounts.players import Player
from apps.core import clock
from apps.play import starts
from apps.play.models import Attempt
from tests.browser.table import SUMMIT, SUNFLOWER, Table, sit_down
from tests.support.factories import finish, make_daily, make_special, play, start_free, start_ranked
from tests.support.vectors import REPLAYS, WINS

# The first question may have to wait while the solvers compile.
SOLVER = 120_000


def view_after(attempt, moves):
    return attempt.playthrough.steps()[moves].position.view()


def test_a_summit_game_is_reviewed_retried_and_hinted(new_page, check_page, user, worker):
    table = sit_down(new_page(user), user, "summit", SUMMIT[:12])
    page = table.page
    table.resign()
    expect(table.ending).to_contain_text("Best possible, knowing the stock2,915", timeout=SOLVER)
    expect(table.ending).to_contain_text(re.compile("Expected .* Luck .* Mistakes .* Stopping"))
    page.get_by_role("link", name="Review").click()

    terms = page.locator(".terms dd")
    expect(terms).to_have_count(5)
    *parts, score = (
        int(text.replace(",", "").replace("−", "-")) for text in terms.all_inner_texts()
    )
    assert sum(parts) == score == table.stored().score

    table.button("Hindsight").click()
    review = page.locator(".review-details")
    expect(review).to_contain_text("knowing the order of the stock")
    expect(review).to_contain_text("the one to beat")
    review.get_by_text("The chart as a table").click()
    expect(review.locator("tbody tr")).to_have_count(13)
    expect(review.locator("tbody tr").first.locator("td")).to_have_text(["0", "0", "2,915"])
    table.button("Best line").click()
    check_page(page)
    table.button("To the end").click()
    expect(table.figure("score")).to_have_text("2,915")

    review.get_by_role("button", name=re.compile("^Move 9")).click()
    table.expect_view(view_after(table.stored(), 8))
    expect(page.locator(".playback")).to_contain_text("Better: Draw from the stock.")

    table.button("Retry from here").click()
    page.wait_for_url(re.compile(r"/attempts/[-\w]+/$"))
    table.attempt = Attempt.objects.get(mode="practice")
    table.expect_log(SUMMIT[:8])
    page.keyboard.press("p")
    expect(table.spoken).to_contain_text("hidden cards. Draw from the stock. You can still reach")
    expect(table.pile("stock")).to_have_class(re.compile("hinted"))
    with page.expect_response(lambda sent: "/hint/" in sent.url and sent.json()["hint"]) as hint:
        table.button("Hint").click()
    expect(table.notice).to_contain_text(hint.value.json()["hint"]["why"])

    # A phone, and the narrowest tables that have the buttons beside the scoreboard.
    for width in (360, 690, 992):
        page.set_viewport_size({"width": width, "height": 800})
        for label in ("Undo", "Hint", "Peek", "Resign", "Help"):
            expect(table.button(label)).to_be_in_viewport(ratio=1)
    table.button("Undo").click()
    table.expect_log([*SUMMIT[:8], "u"])


def test_a_replay_steps_scrubs_and_plays(new_page, check_page, user, worker):
    attempt = finish(start_free(user, "sunflower"), 20)
    table = Table(new_page(width=390))
    page = table.page
    page.goto(f"/attempts/{attempt.pk}/")
    expect(page).to_have_url(re.compile("/review/$"))
    table.expect_view(view_after(attempt, 0))

    table.button("Next move").tap()
    table.expect_view(view_after(attempt, 1))
    page.keyboard.press("ArrowRight")
    table.expect_view(view_after(attempt, 2))
    page.get_by_role("slider", name="Position").fill("19")
    table.expect_view(view_after(attempt, 19))
    table.button("Previous move").tap()
    table.button("Play").tap()
    expect(table.figure("move")).to_have_text("20")
    expect(table.button("Play")).to_be_visible()

    expect(page.get_by_role("slider", name="expert bot’s chance")).to_be_visible(timeout=SOLVER)
    table.button("Hindsight").tap()
    expect(page.locator(".review-summary")).to_contain_text("It could still be won")
    expect(table.button("The game")).to_have_attribute("aria-pressed", "true")
    check_page(page)


def test_the_move_that_lost_mount_sunflower_is_shown(new_page, user, worker):
    lost = next(
        row
        for row in REPLAYS
        if row["game"] == "sunflower" and row["expect"].get("status") == "lost"
    )
    attempt = play(start_free(user, "sunflower", lost["seed"]), lost["moves"])
    table = Table(new_page(user))
    table.page.goto(f"/attempts/{attempt.pk}/review/#hindsight")

    expect(table.page.locator("main")).to_contain_text("The move that lost it", timeout=SOLVER)
    review = table.page.locator(".review-details")
    number = int(review.locator("strong").inner_text().removeprefix("Move "))
    review.get_by_role("button").click()
    table.expect_view(view_after(attempt, number - 1))
    expect(table.page.locator(".card.hinted").first).to_be_visible()


def test_stuck_practice_is_reopened_by_undo(new_page, user):
    lost = next(
        row
        for row in REPLAYS
        if row["game"] == "summit" and "seed" in row and row["expect"].get("status") == "lost"
    )
    attempt = starts.practise_seed(Player(user.pk), "summit", lost["seed"], lost["moves"])
    table = Table(new_page(user), attempt).open(f"/attempts/{attempt.pk}/")
    expect(table.ending).to_contain_text("No moves left")
    expect(table.page.locator(".actions").get_by_role("button", name="Undo")).to_be_enabled()

    table.ending.get_by_role("button", name="Undo").click()
    expect(table.ending).to_be_hidden()
    table.expect_log([*lost["moves"], "u"])


def test_a_sealed_challenge_shows_its_best_line(new_page, check_page, db):
    opens_at = clock.now() - timedelta(days=3)
    sealed = make_special("sunflower", opens_at=opens_at, best_line=" ".join(SUNFLOWER))
    table = Table(new_page())
    table.page.goto(f"/challenges/{sealed.pk}/line/")
    table.button("To the end").click()
    expect(table.figure("score")).to_have_text("52")
    expect(table.button("Retry from here")).to_be_disabled()
    check_page(table.page)

    table.button("To the start").click()
    table.button("Retry from here").click()
    expect(table.button("Hint")).to_be_visible()
    assert Attempt.objects.get().seed == WINS["sunflower"]["seed"]


def test_nothing_secret_has_a_page(caller, guest, user):
    daily = make_daily(best_line=" ".join(SUMMIT))
    running, ranked = start_free(user), finish(start_ranked(user, daily))

    assert caller.get(f"/challenges/{daily.pk}/line/").status_code == 403
    assert caller.get(f"/attempts/{running.pk}/review/").url == f"/attempts/{running.pk}/"
    for attempt in (running, ranked):
        assert guest.get(f"/attempts/{attempt.pk}/").status_code == 404
        assert guest.get(f"/attempts/{attempt.pk}/review/").status_code == 404

    page = caller.get("/play/summit/").text
    assert running.seed not in page
    assert not [card for card in running.cards[36:] if f'"{card}"' in page]
    assert f'"{running.cards[35]}"' in page
