"""The real languages in a browser. German is the longest, so it is measured on a small phone."""

import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from apps.accounts.players import Player
from apps.leagues import members
from apps.pages.scripts import messages
from apps.play import starts
from apps.play.models import Attempt
from apps.races import hosting, joining
from tests.browser import test_lesson as lesson
from tests.browser.race import RaceClock, RacePage
from tests.browser.table import SUMMIT, Table, sit_down
from tests.browser.test_table_phone import assert_fits
from tests.browser.verdicts import reply, summit_coach
from tests.support.contests import ended_season
from tests.support.factories import finish, make_daily, make_user, play, start_ranked
from tests.support.pool import fill_pool
from tests.support.vectors import WINS
from tests.translation.every_page import every_page

PHONE = {"width": 360, "height": 640}

# What runs out of the window, and the controls whose words are cut, spill over or lie on another.
OVERFLOWS = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const modal = document.querySelector(":modal"), faults = [];
    const name = (element) => element.textContent.trim().slice(0, 60);
    const shows = (element) => element.getBoundingClientRect().width > 2 &&
        element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);
    const inScroller = (element) => element !== document.body && element !== modal &&
        (scrolls(element) || inScroller(element.parentElement));
    for (const each of [document.documentElement, modal])
        if (each?.scrollWidth > (each === modal ? each?.clientWidth : 360))
            faults.push(`${each.localName} scrolls sideways`);

    const linesOf = (element) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), lines = [];
        while (walker.nextNode()) {
            const text = walker.currentNode, range = new Range();
            // A name may be cut short, and an address may break anywhere.
            if (!shows(text.parentElement) || text.parentElement.closest("bdi, code")) continue;
            for (const { 0: word, index } of text.data.matchAll(/\\p{L}+|\\d+/gu)) {
                range.setStart(text, index);
                range.setEnd(text, index + word.length);
                const parts = range.getClientRects();
                if (parts.length > 1) faults.push(`${word} is broken`);
                lines.push(...parts);
            }
        }
        return lines;
    };
    const selector = "button:not(.pile), .button, nav a, summary, th, dt, h1, h2, .badge";
    const labels = [...(modal ?? document).querySelectorAll(selector)]
        .filter((each) => shows(each) && !each.closest(".skip-link, .visually-hidden, [inert]"))
        .map((element) => ({ element, lines: linesOf(element) }));
    for (const { element, lines } of labels) {
        const box = element.getBoundingClientRect();
        if (lines.some(({ left, right }) => left < box.left - 1 || right > box.right + 1))
            faults.push(`${name(element)} spills out of its box`);
        if (!inScroller(element) && lines.some(({ left, right }) => left < 0 || right > 360))
            faults.push(`${name(element)} leaves the window`);
        for (const other of labels.filter((each) => each.element !== element)) {
            if (other.element.parentNode !== element.parentNode) continue;
            const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 2;
            if (lines.some((a) => other.lines.some((b) => meet(a, b))))
                faults.push(`${name(element)} lies on ${name(other.element)}`);
        }
    }
    return faults;
}"""


class Phone:
    """Gathers every fault, so that one run lists them all."""

    def __init__(self, new_page):
        self.new_page, self.faults = new_page, {}

    def open(self, user=None):
        return self.new_page(user, locale="de", tolerate="status of 40[34]", **PHONE)

    def measure(self, page, state):
        page.set_viewport_size(PHONE)
        assert page.locator("html").get_attribute("lang") == "de", state
        if faults := page.evaluate(OVERFLOWS):
            self.faults[state] = faults


@pytest.fixture
def phone(new_page):
    phone = Phone(new_page)
    yield phone
    assert phone.faults == {}


def press(page, english):
    """By its German name, in the script's catalogue or the server's."""
    with translation.override("de"):
        name = messages("de").get(english) or translation.gettext(english)
    page.get_by_role("button", name=name, exact=True).first.click()


def test_the_measure_finds_a_long_word(phone):
    page = phone.open()
    page.goto("/language/")
    page.locator("h1").evaluate("(it) => it.append('sprache'.repeat(9))")
    phone.measure(page, "broken")
    assert "is broken" in phone.faults.pop("broken")[0]
    page.locator("h1").evaluate("(it) => it.style.whiteSpace = 'nowrap'")
    phone.measure(page, "long")
    assert "html scrolls sideways" in phone.faults.pop("long")


def test_no_page_overflows_in_german(phone, user):
    league = members.create_league(user, "Bergfreunde")
    ended_season(league, user, days_ago=3)
    owner = phone.open(make_user("ria", is_staff=True, is_superuser=True))
    player, guest = phone.open(user), phone.open()
    pages = list(every_page(user, league))
    verdict = reply(summit_coach(Attempt.objects.get(evidence__isnull=False)))
    player.route("**/api/v1/attempts/*/review/", lambda request: request.fulfill(json=verdict))
    for route, path in pages:
        is_for_guests = re.match(r"accounts/(login|signup|quick|.*\{key\})", route)
        page = owner if route.startswith("admin/") else guest if is_for_guests else player
        page.goto(path)
        phone.measure(page, route)
    for path in ("/", "/daily/summit/", "/how-to-play/sunflower/", "/races/", "/nowhere/"):
        guest.goto(path)
        phone.measure(guest, f"{path} for a guest")


@pytest.mark.parametrize("game", WINS)
def test_the_table_and_its_result_fit_in_german(phone, user, game):
    page, moves = phone.open(user), WINS[game]["moves"]
    practice = starts.practise_seed(Player(user.pk), game, WINS[game]["seed"], moves[:3])
    daily = make_daily(game, par=2915, fair_score=1500)
    ranked = play(start_ranked(user, daily), ["d"])
    for state, path in (("practice", f"/attempts/{practice.pk}/"), ("daily", f"/daily/{game}/")):
        Table(page).open(path)
        assert_fits(page)
        phone.measure(page, state)
    for button in ("Settings", "Help", "Resign"):
        press(page, button)
        expect(page.locator(":modal")).to_be_visible()
        phone.measure(page, button)
        page.keyboard.press("Escape")

    finish(ranked, 0)
    for ending in ("resigned", "stuck", "expired"):
        Attempt.objects.filter(pk=ranked.pk).update(ending=ending)
        expect(Table(page).open(f"/daily/{game}/").ending).to_be_visible()
        phone.measure(page, ending)
    table = sit_down(page, user, game, moves[:-1])
    assert_fits(page)
    table.play(moves[-1:])
    expect(table.ending).to_be_visible()
    phone.measure(page, "won")


@pytest.mark.parametrize(
    ("game", "steps"), [("summit", lesson.SUMMIT_STEPS), ("sunflower", lesson.SUNFLOWER_STEPS)]
)
def test_a_lesson_fits_in_german(phone, game, steps):
    page = phone.open()
    page.goto(f"/learn/{game}/")
    for number, (_, move) in enumerate(steps):
        expect(page.locator(".lesson-bar")).to_be_visible()
        phone.measure(page, f"step {number}")
        assert page.evaluate(lesson.FAULTS) == [], number
        Table(page).by_keys(move)
    if game == "sunflower":
        phone.measure(page, "last step")
        page.locator("[data-finish]").click()
    expect(page.locator(".lesson-bar").get_by_role("link").first).to_be_visible()
    phone.measure(page, "done")


def test_a_race_fits_in_german(phone, site, time_machine):
    race_clock = RaceClock(time_machine)
    fill_pool("summit", 2)
    host = make_user("ann")
    race = hosting.create_race(host, "summit", rounds=2, allows_watching=True)
    joining.join(make_user("ben"), race.pk)
    racer = RacePage(phone.open(host)).open(race)
    page = racer.page
    expect(racer.roster).to_have_count(2)
    phone.measure(page, "lobby")
    press(page, "Start the race")
    racer.expect_state("countdown")
    phone.measure(page, "countdown")
    race_clock.end_state(race)
    racer.dealt("ann").play([*SUMMIT[:2], "t"])
    assert_fits(page)
    phone.measure(page, "playing")
    press(page, "Resign")
    press(page, "Yes, resign")
    press(page, "Watch the others")
    phone.measure(page, "watching")
    for state in ("between", "countdown", "running", "finished"):
        race_clock.end_state(race)
        racer.expect_state(state)
        phone.measure(page, state)


def test_a_player_changes_to_spanish_in_the_middle_of_a_game(new_page, user, check_page):
    table = sit_down(new_page(user, **PHONE), user, "summit")
    page = table.page
    table.play(SUMMIT[:2])
    table.button("Settings").click()
    check_page(page)
    table.button("Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    table.saved().play(SUMMIT[2:3])
    table.expect_log(SUMMIT[:3])
    expect(table.spoken).to_contain_text(re.compile("de (picas|corazones|diamantes|tréboles)"))
    expect(table.pile("stock")).to_have_accessible_name(re.compile(r"\d+ cartas"))


def test_the_picker_needs_no_script(new_page):
    page = new_page(java_script_enabled=False, locale="es")
    page.goto("/archive/?month=2027-03")
    page.get_by_role("button", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page).to_have_url("/archive/?month=2027-03")
