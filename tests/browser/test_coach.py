"""The coach's verdict, at the table and in the review. `test_replay.py` asks the real coach."""

import re

from playwright.sync_api import expect

from apps.accounts.players import Player
from apps.play import starts
from tests.browser.table import SUMMIT, SUNFLOWER, Table
from tests.browser.verdicts import WHY, key_move, reply, summit_coach, sunflower_coach
from tests.support.factories import finish, make_daily, start_free, start_ranked
from tests.support.vectors import WINS

REVIEW = "**/api/v1/attempts/*/review/"


def answer(page, reply, status=200):
    page.route(REVIEW, lambda route: route.fulfill(json=reply, status=status))


def test_a_dailys_verdict_comes_first_on_a_phone(new_page, check_page, user):
    attempt = finish(start_ranked(user, make_daily(par=2915, fair_score=1500)))
    table = Table(new_page(user, width=390, height=664))
    page = table.page
    answer(page, reply(coach_pending=True))
    table.open("/daily/summit/")
    expect(table.button("Share")).to_be_visible()
    expect(table.ending).to_contain_text("The coach is studying")
    before = table.button("Share").bounding_box()

    answer(page, reply(summit_coach(attempt)))
    expect(table.ending).to_contain_text("Expected 1,235. Luck +240. Mistakes −410.")
    expect(table.spoken).to_have_text("Expected 1,235. Luck +240. Mistakes −410.")
    assert table.button("Share").bounding_box() == before
    expect(table.button("Share")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Coach’s estimate").tap()
    terms = page.locator(".terms")
    expect(terms).to_have_text("Expected1,235Luck+240Mistakes−410Score1,065")
    expect(page.locator(".review-summary")).to_be_in_viewport(ratio=1)
    expect(page.locator(".review-summary")).to_contain_text(re.compile("Accuracy87.*Estimates"))
    expect(page.get_by_role("link", name="puzzles")).to_have_attribute("href", "/puzzles/")

    chart = page.get_by_role("slider", name="Expected score")
    chart.tap(position={"x": chart.bounding_box()["width"] - 2, "y": 40})
    expect(table.figure("move")).to_have_text(str(len(SUMMIT)))
    chart.press("Home")
    chart.press("ArrowRight")
    expect(chart).to_have_attribute("aria-valuetext", re.compile("^After 1 of .*: about 825$"))
    expect(page.locator(".playback")).to_contain_text("Move 1 cost about 410")
    expect(table.spoken).to_contain_text("Move 1 cost about 410")

    mistake = page.locator(".mistakes button")
    expect(mistake).to_contain_text(f"from column 4.Better: Draw from the stock.{WHY}")
    page.get_by_role("link", name="puzzles").scroll_into_view_if_needed()
    mistake.tap()
    expect(table.figure("move")).to_have_text("0")
    expect(table.pile("stock")).to_have_class(re.compile("hinted"))
    expect(page.locator(".play-area")).to_be_in_viewport(ratio=0.99)
    check_page(page)

    table.button("Hindsight").tap()
    page.reload()
    expect(page.locator(".review-summary")).to_contain_text("open on 16 Mar, ")
    expect(page.locator(".review-details")).to_contain_text("435 points behind the expert bot")
    expect(page.locator(".chart, .actions button")).to_have_count(0)


def test_someone_elses_review_fails_waits_and_arrives_without_moving_the_table(new_page, user):
    attempt = finish(start_free(user, "sunflower"), 5)
    table = Table(new_page(width=360, height=640, tolerate="status of 429"))
    page, summary = table.page, table.page.locator(".review-summary")
    answer(page, {"error": {"code": "rate_limited", "message": "Not now."}}, status=429)
    page.goto(f"/attempts/{attempt.pk}/review/")
    expect(summary).to_contain_text("Not now.")

    answer(page, reply(state="pending", coach_pending=True))
    table.button("Try again").tap()
    expect(summary).to_contain_text("The coach is studying")
    before = page.locator(".play-area").bounding_box()

    coach = sunflower_coach(attempt, key_move(5, None, 30.2), key_move(1, SUNFLOWER[1], 12))
    answer(page, reply(coach, state="pending"))
    expect(summary).to_contain_text("too soon to resignChance at the deal62% ± 4At the end20% ± 3")
    assert page.locator(".play-area").bounding_box() == before
    expect(page.get_by_role("link", name="puzzles")).to_have_count(0)
    page.get_by_role("button", name="Resigned.").tap()
    expect(table.figure("move")).to_have_text("5")
    expect(page.locator(".playback")).to_contain_text("down about 30 points Better: Deal")

    table.button("Hindsight").tap()
    expect(summary).to_contain_text("The solver is studying")


def test_a_loss_with_no_mistake_is_explained_in_the_room_kept_for_it(new_page, user):
    attempt = finish(start_free(user, "sunflower"), 5)
    page = new_page(user, width=360, height=640)
    for path, room, words in (
        (f"/attempts/{attempt.pk}/", ".coach-says", "No clear mistake. Maybe bad luck."),
        (f"/attempts/{attempt.pk}/review/", ".review-summary", "Bad luck, or mistakes hard to see"),
    ):
        answer(page, reply(coach_pending=True))
        page.goto(path)
        expect(page.locator(room)).to_contain_text("The coach is studying")
        height = page.locator(room).bounding_box()["height"]
        answer(page, reply(sunflower_coach(attempt)))
        expect(page.locator(room)).to_contain_text(words)
        assert page.locator(room).bounding_box()["height"] == height
    expect(page.locator(".review-details")).to_contain_text("2 to 5 the chance fell from 55% to 20")


def practise(user, game):
    return starts.practise_seed(Player(user.pk), game=game, seed=WINS[game]["seed"])


def test_a_review_offers_puzzles_only_if_its_game_gives_one(new_page, user):
    page = new_page(user)
    free, practice = (
        finish(start_free(user, "sunflower"), 5),
        finish(practise(user, "sunflower"), 5),
    )
    moved, resigned = key_move(1, SUNFLOWER[1], 30), key_move(5, None, 30)
    for attempt, mistake, links in ((free, moved, 1), (free, resigned, 0), (practice, moved, 0)):
        answer(page, reply(sunflower_coach(attempt, mistake)))
        page.goto(f"/attempts/{attempt.pk}/review/")
        expect(page.locator(".mistakes button")).to_have_count(1)
        expect(page.get_by_role("link", name="puzzles")).to_have_count(links)


def test_a_newcomers_hint_leaves_its_card_in_sight(new_page, user):
    attempt = practise(user, "summit")
    table = Table(new_page(user, width=390, height=664)).open(f"/attempts/{attempt.pk}/")
    hint = {"move": "4", "winnable": None, "par": None, "expected": 1900, "why": WHY}
    ready = {"state": "ready", "seq": 0, "hint": hint}
    table.page.route("**/hint/", lambda route: route.fulfill(json=ready))
    table.button("Hint").tap()
    expect(table.notice).to_contain_text(WHY)
    card = table.page.locator(".sprite .hinted").bounding_box()
    assert card["y"] + card["height"] <= table.notice.bounding_box()["y"]
