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
    expect(table.ending).to_contain_text("Par, knowing the stock2,915", timeout=SOLVER)
    page.get_by_role("link", name="Review").click()

    review = page.locator(".review")
    expect(review).to_contain_text("if you know the order of the stock")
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
    table.button("Hint").click()
    expect(table.spoken).to_contain_text("Draw from the stock. You can still reach")
    expect(table.pile("stock")).to_have_class(re.compile("hinted"))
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
    page.get_by_role("slider").fill("19")
    table.expect_view(view_after(attempt, 19))
    table.button("Previous move").tap()
    table.button("Play").tap()
    expect(table.figure("move")).to_have_text("20")
    expect(table.button("Play")).to_be_visible()

    expect(page.locator(".review")).to_contain_text("It could still be won", timeout=SOLVER)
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
    table.page.goto(f"/attempts/{attempt.pk}/review/")

    review = table.page.locator(".review")
    expect(review).to_contain_text("The move that lost it", timeout=SOLVER)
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


def test_an_open_challenge_gives_only_the_two_marks(new_page, user):
    attempt = finish(start_ranked(user, make_daily(par=2915, fair_score=1000)))
    table = Table(new_page(user))
    table.page.goto(f"/attempts/{attempt.pk}/review/")

    review = table.page.locator(".review")
    expect(review).to_contain_text("65 points ahead of the fair player")
    expect(review).to_contain_text("The full review opens later")
    expect(table.page.locator(".chart, .tabs, [data-lines] button")).to_have_count(0)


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
