"""Uses a page through WebDriver, by pointer and keyboard as a person would."""

from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.browser.table import DRAWN, POINT, parts
from tests.support.waiting import eventually

# Skipping to the end of any motion puts the cards where they will lie.
SETTLE = """for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();"""

FIND = """([selector, text]) => [...document.querySelectorAll(selector)].find(
    (element) => element.checkVisibility() && element.innerText.includes(text))"""

MIDDLE = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        # WebKitGTK's driver has no touch.
        self.pointer = "touch" if driver.name == "firefox" else "mouse"

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"{SETTLE} return ({function})(arguments[0])", argument)

    def open(self, path):
        self.driver.get(self.site.url + path)

    def resize(self, width, height):
        """Of the page. Neither browser's window gets narrower than about 500 pixels."""
        bars = self.evaluate("() => outerHeight - innerHeight")
        self.driver.set_window_size(width, height + bars)

    def see(self, selector, text=""):
        return eventually(
            lambda: self.evaluate(FIND, [selector, text]),
            describe=lambda: (
                f"no {selector} with {text!r} in {self.evaluate('() => document.body.innerText')!r}"
            ),
        )

    def touch(self, *strokes):
        """Each stroke presses at its first point, and lets go at its last."""
        actions = ActionBuilder(self.driver, PointerInput(self.pointer, self.pointer), duration=0)
        pointer = actions.pointer_action
        for start, *way in strokes:
            pointer.move_to_location(*start).pointer_down()
            for point in way:
                pointer.move_to_location(*point)
            pointer.pointer_up()
        actions.perform()

    def press(self, selector, text=""):
        self.touch([self.evaluate(MIDDLE, self.see(selector, text))])

    def point(self, pile, count=1):
        return self.evaluate(POINT, [pile, count])

    def drawn(self):
        return self.evaluate(DRAWN)

    def saved(self):
        self.see(".card-table[data-state=saved]")

    def move(self, move, *, drag=False):
        if "-" not in move:
            self.touch([self.point("stock" if move == "d" else move)])
        else:
            source, target, count = parts(move)
            start, end = self.point(source, count), self.point(target)
            self.touch(*[[start, end]] if drag else [[start], [end]])
        self.saved()
