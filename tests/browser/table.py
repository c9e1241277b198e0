"""Plays at the table as a person would: by mouse, finger or keys."""

import re

from playwright.sync_api import expect

from apps.play.models import Attempt
from tests.support.factories import play, start_free
from tests.support.vectors import WINS

SUMMIT, SUNFLOWER = WINS["summit"]["moves"], WINS["sunflower"]["moves"]

# The cards drawn on each pile, from the bottom up, with null for a back.
DRAWN = """() => {
    const piles = {};
    for (const sprite of document.querySelectorAll(".sprite")) {
        const { rank, suit } = sprite.firstChild.dataset;
        const depth = sprite.style.getPropertyValue("--depth");
        (piles[sprite.dataset.pile] ??= [])[depth] = rank ? rank + suit : null;
    }
    return piles;
}"""

# A point on the strip that shows of a pile's nth card from the top, or on an empty pile.
POINT = """([pile, count]) => {
    const sprites = [...document.querySelectorAll(`.sprite[data-pile="${pile}"]`)];
    const depth = (sprite) => sprite.style.getPropertyValue("--depth");
    const card = sprites.sort((a, b) => depth(b) - depth(a))[count - 1];
    const slot = document.querySelector(`.pile[data-pile="${pile}"]`);
    const box = (card ?? slot).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + 8];
}"""


def sit_down(page, user, game, moves=()):
    """Opens the table on the free deal that `WINS` wins, after some moves."""
    attempt = play(start_free(user, game), moves)
    return Table(page, attempt).open(f"/play/{game}/")


def parts(move):
    """A Mount Sunflower move as source pile, target pile and number of cards."""
    source, target, count = re.fullmatch(r"(\d)-(\w)x?(\d*)", move).groups()
    return source, "foundation-0" if target == "f" else target, int(count or 1)


class Table:
    def __init__(self, page, attempt=None):
        self.page, self.attempt = page, attempt
        self.spoken = page.locator("[aria-live] > :last-child")
        self.notice = page.locator(".toast:not(.outage, .warning):visible")
        self.warning = page.locator(".toast.warning")
        self.saving = page.locator(".outage:visible")
        self.ending = page.locator(".ending")

    def open(self, path):
        self.page.goto(path)
        return self.saved()

    def saved(self):
        self.page.wait_for_function("() => document.querySelector('.card-table[data-state=saved]')")
        return self

    def stored(self):
        return Attempt.objects.get(pk=self.attempt.pk)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def resign(self):
        self.button("Resign").click()
        self.button("Yes, resign").click()

    def pile(self, name):
        return self.page.locator(f'.pile[data-pile="{name}"]')

    def figure(self, name):
        return self.page.locator(f'[data-figure="{name}"]')

    def drawn(self):
        return self.page.evaluate(DRAWN)

    def point(self, pile, count=1):
        return self.page.evaluate(POINT, [pile, count])

    def expect_view(self, view):
        expect(self.figure("score")).to_have_text(f"{view['score']:,}")
        expect(self.figure("stock")).to_have_text(str(view["stock"]))
        drawn = self.drawn()
        assert [drawn.get(str(number), []) for number in range(1, 8)] == view["columns"]
        assert drawn.get("stock", []) == [None] * view["stock"]
        if "open" in view:
            assert drawn["open"][-1] == view["open"]

    def expect_log(self, moves):
        """The server holds exactly these moves, and the table shows where they lead."""
        stored = self.saved().stored()
        assert stored.entries == list(moves)
        self.expect_view(stored.playthrough.position.view())

    def carry(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)

    def by_mouse(self, move):
        if "-" in move:
            source, target, count = parts(move)
            self.carry(self.point(source, count), self.point(target))
            self.page.mouse.up()
        else:
            self.page.mouse.click(*self.point("stock" if move == "d" else move))

    def by_touch(self, move):
        tap = self.page.touchscreen.tap
        if "-" in move:
            source, target, count = parts(move)
            tap(*self.point(source, count))
            tap(*self.point(target))
        else:
            tap(*self.point("stock" if move == "d" else move))

    def by_keys(self, move):
        press = self.page.keyboard.press
        if "-" not in move:
            return press("Space" if move == "d" else move)
        source, _, count = parts(move)
        press(source)
        for _ in range(self.page.locator(".card.selected").count() - count):
            press(source)
        return press(move[2])

    def play(self, moves, by=by_keys):
        for move in moves:
            by(self, move)
            self.saved()
