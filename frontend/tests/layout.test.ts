import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES } from "../games";
import type { Game } from "../games/game";
import { sunflower } from "../games/sunflower";
import type { SunflowerView } from "../games/sunflower/rules";
import { SLOTS } from "../games/sunflower/slots";
import type { View } from "../rules/view";
import { type Box, CARD_HEIGHT, type Layout, type Room } from "../table/layout";

/** What is left for the cards on the smallest phone, upright and on its side. */
const PHONES: Room[] = [
  { width: 356, height: 438 },
  { width: 490, height: 375 },
];
const SIZES: Room[] = [
  ...PHONES,
  { width: 356, height: 330 },
  { width: 386, height: 560 },
  { width: 790, height: 250 },
  { width: 870, height: 580 },
  { width: 940, height: 840 },
].flatMap((size) => [size, { ...size, leftHanded: true }]);

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Mount Sunflower with `length` cards in one column, taken from the stock. */
function tall(length: number, at = 0): SunflowerView {
  const view = sunflower.rules.faceDown;
  const column = [null, null, null, ...Array(length - 3).fill("KS")];
  return { ...view, columns: view.columns.with(at, column), stock: 28 - length };
}

function assertAllCardsFit(game: Game, view: View): void {
  for (const size of SIZES) {
    const { card, piles } = game.layout.arrange(view, size);
    const spots = [...piles.values()].flatMap((pile) => pile.spots);
    assert.equal(spots.length, 52);
    for (const [id, { box }] of piles) {
      const met = [...piles].filter(([, other]) => overlap(box, other.box)).map(([id]) => id);
      assert.deepEqual(met, [id], JSON.stringify(size));
    }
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

  test(`the stock of ${id} lies low, on the side of the hand, and the columns keep their order`, () => {
    for (const size of SIZES) {
      const { piles } = game.layout.arrange(game.rules.faceDown, size);
      const { x = Number.NaN, y = Number.NaN, height = 0 } = piles.get("stock")?.box ?? {};
      assert.ok(size.leftHanded ? x < size.width / 3 : x > size.width / 2, JSON.stringify(size));
      assert.ok(y + height > size.height - 10);
      assert.ok(Number(piles.get(1)?.box.x) < Number(piles.get(7)?.box.x));
    }
  });
}

test("a column of any length fits", () => {
  for (const length of [4, 12, 20, 28]) {
    for (const at of [0, 6]) assertAllCardsFit(sunflower, tall(length, at));
  }
});

test("on the smallest phone, a column of twenty cards has ranks of 17 pixels in a lane of 50", () => {
  for (const size of PHONES) {
    const { card, index, pitch } = sunflower.layout.arrange(tall(20), size);
    assert.ok(card * index >= 17 && pitch >= 50, JSON.stringify({ size, card, pitch }));
  }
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
    layout = sunflower.layout.arrange(next, SIZES[0] as Room, layout, chosen);
    return SLOTS.map((slot) => layout?.piles.get(slot)?.spots[0]?.face ?? "-").join(" ");
  };
  assert.equal(acesAfter({ H: 1 }, "foundation-2"), "- - AH -");
  assert.equal(acesAfter({ H: 2 }, "foundation-0"), "- - AH -");
  assert.equal(acesAfter({ H: 2, C: 1 }, "foundation-2"), "AC - AH -");
  assert.equal(acesAfter({ H: 2 }), "- - AH -");
});
