"""All that the script shows or speaks is translated. Each test ends by looking for missed text."""

import re
import subprocess
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from apps.accounts.players import Player
from apps.core import clock
from apps.engine.cards import PACK
from apps.play import starts
from apps.play.models import Attempt
from tests.browser.page_text import PageText
from tests.browser.table import SUMMIT, SUNFLOWER, Table, sit_down
from tests.browser.verdicts import WHY, key_move, reply, summit_coach, sunflower_coach
from tests.support.factories import finish, make_daily, make_special, play, start_free, start_ranked
from tests.support.programs import require
from tests.support.vectors import REPLAYS, WINS

EXPECTED_ERRORS = "WebSocket connection|net::ERR_|status of 429"

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 "
": 2);\n"

msgid "Stock, %(count)s card"
msgid_plural "Stock, %(count)s cards"
msgstr[0] "Talia, %(count)s karta"
msgstr[1] "Talia, %(count)s karty"
msgstr[2] "Talia, %(count)s kart"
"""


@pytest.fixture
def text(pseudo_language, new_page, user):
    return PageText(new_page(user, tolerate=EXPECTED_ERRORS, locale=pseudo_language))


@pytest.fixture
def page(text):
    yield text.page
    assert text.untranslated() == []


def press(page, label):
    page.get_by_role("button", name=f"⟦{label}⟧", exact=True).first.click()


def expect_spoken(table, words):
    expect(table.spoken).to_contain_text(words)


def answer(page, route, reply, status=200):
    """Gives the solver's reply, so that rare ones are seen too."""
    path = f"**/api/v1/attempts/*/{route}/"
    page.route(path, lambda request: request.fulfill(json=reply, status=status), times=1)


def practise(page, user, game, seed, moves):
    attempt = starts.practise_seed(Player(user.pk), game, seed, moves)
    return Table(page, attempt).open(f"/attempts/{attempt.pk}/")


def test_a_game_of_summit(page, user):
    table = sit_down(page, user, "summit")
    for key, words in (("1", "not one above"), ("u", "no move"), ("h", "practice only")):
        table.by_keys(key)
        expect_spoken(table, words)
    table.pile("open").click()
    expect_spoken(table, "The open card is")

    table.play(SUMMIT[:-1])
    table.by_keys(next(number for number in "1234567" if number != SUMMIT[-1]))
    expect_spoken(table, "is empty")
    table.play(SUMMIT[-1:])
    press(page, "Share")
    expect(page.locator(".share-text")).to_be_visible()
    press(page, "Play again")
    expect_spoken(table, "The cards are dealt")


def test_a_game_of_mount_sunflower(page, user):
    finish(start_free(user, "sunflower"), 1)
    table = sit_down(page, user, "sunflower")
    for keys, words in (
        (["f"], "Pick a column"),
        (["1", "f"], "foundation yet"),
        (["1", "2"], "cannot go on"),
        (["Escape"], "Put back"),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect_spoken(table, words)

    table.play(SUNFLOWER[:-1])
    table.by_keys("d")
    expect_spoken(table, "The stock is empty")
    page.keyboard.press(next(number for number in "1234567" if number != SUNFLOWER[-1][0]))
    expect_spoken(table, "no card to pick up")
    press(page, "Finish")
    expect(table.ending).to_contain_text("New best score")


@pytest.mark.parametrize("game", ["summit", "sunflower"])
def test_hints_and_undo(page, user, game):
    moves = WINS[game]["moves"]
    table = practise(page, user, game, WINS[game]["seed"], moves[:1])
    for move, winnable, par, words in (
        (moves[1], True, 1000, "can still reach"),
        ("d", True, None, "This can still be won"),
        ("d", None, None, "cannot tell"),
        (None, False, None, "try undoing"),
    ):
        hint = {"move": move, "winnable": winnable, "par": par}
        answer(page, "hint", {"state": "ready", "seq": table.attempt.seq, "hint": hint})
        press(page, "Peek")
        expect_spoken(table, words)
    for move, why, words in ((moves[1], WHY, "longer run"), (None, None, "sees no move")):
        hint = {"move": move, "why": why}
        answer(page, "hint", {"state": "ready", "seq": table.attempt.seq, "hint": hint})
        press(page, "Hint")
        expect_spoken(table, words)
    press(page, "Undo")
    expect_spoken(table, "Undone")


def test_every_ending(page, user):
    lost = next(row for row in REPLAYS if "seed" in row and row["expect"].get("status") == "lost")
    table = practise(page, user, lost["game"], lost["seed"], lost["moves"])
    expect(table.ending).to_contain_text("End the game")

    attempt = finish(start_ranked(user, make_daily(par=2915, fair_score=1500)), 3)
    for ending, words in (
        ("resigned", "You resigned"),
        ("stuck", "No moves left"),
        ("too_long", "move limit"),
        ("expired", "Time ran out"),
        ("voided", "was cancelled"),
    ):
        Attempt.objects.filter(pk=attempt.pk).update(ending=ending)
        table.open("/daily/summit/")
        expect(table.ending).to_contain_text(words)
        expect(table.ending).to_contain_text("Best possible")


def test_errors(page, user):
    table = sit_down(page, user, "summit")
    play(table.attempt, ["d"])
    table.by_keys(SUMMIT[0])
    expect_spoken(table, "another device")

    page.context.set_offline(True)
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator(".toasts")).to_contain_text("cannot be reached")
    for key in ("d", "1"):
        table.by_keys(key)
    expect(page.locator(".toasts")).to_contain_text("still loading")
    expect(page.locator(".outage")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("[aria-live]")).to_contain_text("Connected again")


def show_review(page, attempt, words, findings, par=None, fair_score=None):
    review = {"score": attempt.score, "winnable": True, "best_line": []} | findings
    answer(
        page, "review", {"state": "ready", "par": par, "fair_score": fair_score, "review": review}
    )
    page.goto(f"/attempts/{attempt.pk}/review/")
    expect(page.locator(".review-summary")).to_contain_text(words)


def show_verdict(page, attempt, coach, words):
    """In the result panel, and then in the review, of which every position is shown."""
    answer(page, "review", reply(coach))
    page.goto(f"/attempts/{attempt.pk}/")
    expect(page.locator(".coach-says")).to_contain_text("Coach’s")
    answer(page, "review", reply(coach))
    page.locator(".coach-says").click()
    expect(page.locator(".review-summary")).to_contain_text(words)
    for _ in range(attempt.seq):
        page.keyboard.press("ArrowRight")


def test_the_coachs_verdicts(page, user):
    attempt = finish(start_free(user), 4)
    show_verdict(page, attempt, summit_coach(attempt, forfeited=900), "Stopping early")
    show_verdict(page, attempt, summit_coach(attempt, cost=0, exact=True), "Well played")

    attempt = finish(start_free(user, "sunflower"), 3)
    show_verdict(page, attempt, sunflower_coach(attempt), "Bad luck")
    mistakes = key_move(0, SUNFLOWER[0], 30), key_move(3, None, 20)
    show_verdict(page, attempt, sunflower_coach(attempt, *mistakes), "cost the most")


def test_the_reviews_of_summit(page, user):
    attempt = finish(start_free(user), 1)
    mistake = {"at": 0, "move": SUMMIT[0], "better": "d", "cost": 1200}
    for par, fair_score, costliest, words in (
        (10, 10, [], "A perfect game"),
        (50, 10, [], "Level with"),
        (50, 0, [], "ahead of"),
        (50, 20, [mistake], "behind"),
    ):
        scores = {"par": par, "fair_score": fair_score}
        findings = scores | {"reachable": [par, 10], "costliest": costliest, "winnable": False}
        show_review(page, attempt, words, findings, **scores)
    page.locator(".mistakes button").click()
    expect(page.locator(".playback")).to_contain_text("Better")

    locked = finish(start_ranked(user, make_daily(par=2915, fair_score=1500)), 1)
    page.goto(f"/attempts/{locked.pk}/review/#hindsight")
    expect(page.locator(".review-summary")).to_contain_text("opens later")


def test_the_reviews_of_mount_sunflower(page, user):
    attempt = finish(start_free(user, "sunflower"), 3)
    mistake = {"at": 0, "move": SUNFLOWER[0], "better": "d"}
    for findings, words in (
        ({"score": 52}, "A win"),
        ({"winnable": False}, "No way to win"),
        ({"winnable": None}, "neither a win"),
        ({"last_winnable": 0, "losing_move": mistake}, "The move that lost it"),
        ({"last_winnable": 3}, "could still be won"),
        ({"last_winnable": 1}, "known to be winnable"),
    ):
        show_review(page, attempt, words, {"last_winnable": None, "losing_move": None} | findings)


@pytest.mark.parametrize("game", ["summit", "sunflower"])
def test_a_replay_from_start_to_end(page, user, game):
    attempt = finish(start_free(user, game))
    refusal = {"error": {"code": "rate_limited", "message": "⟦Not now.⟧"}}
    answer(page, "review", refusal, status=429)
    page.goto(f"/attempts/{attempt.pk}/review/")
    expect(page.locator(".review-summary")).to_contain_text("Try again")

    findings = {"score": attempt.score, "best_line": ["d"], "reachable": [0], "costliest": []}
    scores = {"par": 2915, "fair_score": 1500}
    answer(page, "review", {"state": "ready", **scores, "review": findings | scores})
    replay = page.evaluate("JSON.parse(document.getElementById('setup').textContent).replay")
    page.route("**/replay/?line=best", lambda route: route.fulfill(json=replay))
    press(page, "Try again")
    press(page, "Best line")

    press(page, "Play")
    for _ in WINS[game]["moves"]:
        page.keyboard.press("ArrowRight")
    expect(page.locator(".playback")).to_contain_text("The game ended here")


def test_live_boards(page, user):
    make_daily("summit")
    finish(start_ranked(user, make_daily("sunflower")))
    page.goto("/")
    boards = page.locator("[data-leaderboard]")
    expect(boards).to_contain_text(["No results yet", "1 player"])
    page.context.set_offline(True)
    expect(boards).to_contain_text(["Reconnecting", "Reconnecting"])


def test_the_fairness_check(page):
    def sealed(title, **fields):
        return make_special(title=title, opens_at=clock.now() - timedelta(days=2), **fields)

    def forge(route):
        real = route.fetch()
        route.fulfill(response=real, body=real.text().replace(forged.commitment, "0" * 64))

    sealed("Sound")
    sealed("Stacked", deck=" ".join(PACK))
    forged = sealed("Forged", seed="forged")
    pasted = sealed("Pasted", deck=" ".join(reversed(PACK)))
    pasted.source = "pasted"
    pasted.save()

    page.route("**/fairness/", forge)
    page.goto("/fairness/")
    verdicts = page.locator("[data-verdict] .message")
    for words in (
        "shuffle is right",
        "does not give",
        "are not the cards",
        "browser: these cards were fixed at the start.⟧",
    ):
        expect(verdicts.filter(has_text=words).first).to_be_attached()
    page.locator("[data-copy]").first.dispatch_event("click")
    expect(page.locator("[data-copy]").first).to_have_text(re.compile("Copied|now copy it"))


@pytest.mark.parametrize(
    ("file", "marked", "unmarked", "found"),
    [
        ("js", r'[\w$.]+\("⟦Resign⟧"\)', '"Resign"', "Resign"),
        ("js", r'[\w$.]+\("⟦No card fits.⟧"\)', '"No card fits."', "⟧ No card fits."),
        ("js", r'[\w$.]+\("⟦jack⟧"\)', '"jack"', "⟦jack of clubs⟧"),
        ("css", r"$", '.points::after{content:"wow"}', "wow"),
    ],
    ids=["a label", "speech", "inside a message", "a style"],
)
def test_unmarked_text_is_found(text, user, file, marked, unmarked, found):
    def unmark(route):
        real = route.fetch()
        route.fulfill(response=real, body=re.sub(marked, unmarked, real.text(), count=1))

    text.page.route(f"**/bundle/play.*{file}", unmark)
    sit_down(text.page, user, "summit").play(SUMMIT[:1])
    missed = text.untranslated()
    assert any(found in each for each in missed)


def test_a_language_with_three_plural_forms_and_its_own_numbers(settings, tmp_path, new_page, user):
    folder = tmp_path / "pl" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    command = [require("msgfmt"), "--check-format", "--output-file", folder / "djangojs.mo", "-"]
    subprocess.run(command, input=POLISH.encode(), check=True)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, ("pl", "Polski")]

    table = sit_down(new_page(user, locale="pl"), user, "summit", "ddd")
    for draws, label in ((0, "13 kart"), (8, "5 kart"), (1, "4 karty"), (3, "1 karta")):
        table.play("d" * draws)
        expect(table.pile("stock")).to_have_accessible_name(f"Talia, {label}")

    # Polish groups digits only from five of them.
    table = sit_down(table.page, user, "summit", SUMMIT[:-1])
    table.play(SUMMIT[-1:])
    expect(table.figure("score")).to_have_text("1065")
