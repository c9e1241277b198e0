import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES } from "../games";
import type { Game } from "../games/game";
import { sunflower } from "../games/sunflower";
import type { SunflowerView } from "../games/sunflower/rules";
import { SLOTS } from "../games/sunflower/slots";
import type { View } from "../rules/view";
import { CARD_HEIGHT, type Layout, type Size } from "../table/layout";

const SIZES: Size[] = [
  { width: 356, height: 330 },
  { width: 386, height: 560 },
  { width: 790, height: 250 },
  { width: 870, height: 580 },
  { width: 940, height: 840 },
];

/** Mount Sunflower with `length` cards in its first column, taken from the stock. */
function tall(length: number): SunflowerView {
  const view = sunflower.rules.faceDown;
  const column = [null, null, null, ...Array(length - 3).fill("KS")];
  return { ...view, columns: view.columns.with(0, column), stock: 28 - length };
}

function assertAllCardsFit(game: Game, view: View): void {
  for (const size of SIZES) {
    const { card, piles } = game.layout.arrange(view, size);
    const spots = [...piles.values()].flatMap((pile) => pile.spots);
    assert.equal(spots.length, 52);
    for (const { x, y, scale = 1 } of spots) {
      const where = JSON.stringify({ size, x, y, card });
      assert.ok(x >= 0 && x + card * scale <= size.width, where);
      assert.ok(y >= 0 && y + card * scale * CARD_HEIGHT <= size.height, where);
    }
  }
}

for (const [id, game] of Object.entries(GAMES)) {
  test(`all 52 cards of ${id} lie on a table of any size`, () =>
    assertAllCardsFit(game, game.rules.faceDown));
}

test("a column of any length fits", () => {
  for (const length of [4, 12, 20, 28]) assertAllCardsFit(sunflower, tall(length));
});

test("a covered card always shows its rank", () => {
  for (const size of SIZES) {
    const { card, index, piles } = sunflower.layout.arrange(tall(20), size);
    const [covered, covering] = piles.get(1)?.spots.slice(-2) ?? [];
    assert.ok(covered && covering && covering.y - covered.y >= 0.9 * index * card);
  }
});

test("a suit takes the chosen slot if it is free, and keeps it until its ace is taken back", () => {
  let layout: Layout | undefined;
  const acesAfter = (foundations: object, chosen?: string) => {
    const view = sunflower.rules.faceDown;
    const next = { ...view, foundations: { ...view.foundations, ...foundations } };
    layout = sunflower.layout.arrange(next, SIZES[0] as Size, layout, chosen);
    return SLOTS.map((slot) => layout?.piles.get(slot)?.spots[0]?.face ?? "-").join(" ");
  };
  assert.equal(acesAfter({ H: 1 }, "foundation-2"), "- - AH -");
  assert.equal(acesAfter({ H: 2 }, "foundation-0"), "- - AH -");
  assert.equal(acesAfter({ H: 2, C: 1 }, "foundation-2"), "AC - AH -");
  assert.equal(acesAfter({ H: 2 }), "- - AH -");
});
