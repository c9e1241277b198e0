"""A race's page, as a person uses it, and the server's clock, as a test moves it."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from apps.core import clock
from apps.play.models import Attempt
from apps.races.models import Race
from tests.browser.table import Table
from tests.support.waiting import eventually

# Every line that any live region of the tab has been given, across reloads.
LISTEN = """new MutationObserver((changes) => {
    const heard = JSON.parse(sessionStorage.heard ?? "[]");
    for (const { target, addedNodes } of changes) {
        const region = target.closest?.("[aria-live], [role=status], [role=alert]");
        if (!region?.checkVisibility() || region.closest("[inert]")) continue;
        heard.push(...[...addedNodes].map((node) => node.textContent));
    }
    sessionStorage.heard = JSON.stringify(heard);
}).observe(document, { subtree: true, childList: true })"""

# The piles that are partly out of the window, or under something else.
HIDDEN_PILES = """() => [...document.querySelectorAll("button.pile")].filter((pile) => {
    const { left, right, top, bottom } = pile.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 12, bottom - 12].some((y) => document.elementFromPoint(middle, y) !== pile);
}).map((pile) => pile.dataset.pile)"""


class RacePage:
    def __init__(self, page):
        self.page, self.table = page, Table(page)
        page.add_init_script(LISTEN)
        self.roster = page.locator(".roster bdi")
        self.clock = page.locator(".round-clock [role=timer]")
        self.cover = page.locator(".cover:visible")
        self.podium = page.get_by_role("list", name="Podium")

    def open(self, race):
        self.page.goto(f"/races/{race.pk}/")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """By keyboard alone: Tab as far as the button, and Enter."""
        button = self.button(name)
        expect(button).to_be_visible()
        for _ in range(80):
            if button.evaluate("(button) => button === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}.")

    def expect_state(self, state):
        expect(self.page.locator(f'.race[data-race~="{state}"]')).to_be_visible()

    def expect_focus(self, selector):
        expect(self.page.locator(f"{selector}:focus")).to_be_visible()

    def dealt(self, name):
        """The table, once it has this player's cards for the round."""
        self.expect_state("running")
        self.table.saved().attempt = Attempt.objects.running().get(user__username=name)
        return self.table

    def standing(self, name):
        return self.page.locator(".standings tbody tr", has=self.page.get_by_text(name, exact=True))

    def height_of(self, name):
        climber = self.page.locator(".climber", has_text=name)
        return float(climber.evaluate("(climber) => climber.style.getPropertyValue('--height')"))

    def hidden_piles(self):
        return self.page.evaluate(HIDDEN_PILES)

    def heard(self):
        return self.page.evaluate("JSON.parse(sessionStorage.heard ?? '[]')")

    def expect_heard(self, *lines):
        """These lines, one straight after another. A `#` stands for any number or word."""
        pattern = re.escape("\n".join(lines)).replace(r"\#", r"\w+")
        eventually(
            lambda: re.search(f"(?m)^{pattern}$", "\n".join(self.heard())), describe=self.heard
        )

    def check_the_time(self):
        """A page asks the server for the time whenever its window gets the focus."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def race(self):
        return Race.objects.get(pk=re.search(r"/races/([\w-]+)/", self.page.url)[1])


class RaceClock:
    """The server's clock stands still, so that each state lasts until the test ends it.

    A page's clock runs on for up to five seconds, until its next ping sets it back.
    """

    def __init__(self, time_machine):
        self.time_machine = time_machine
        self.move_to(clock.now())

    def move_to(self, instant):
        self.time_machine.move_to(instant, tick=False)

    def end_state(self, race, seconds_early=0):
        race.refresh_from_db()
        self.move_to(race.ends_at - timedelta(seconds=seconds_early))
