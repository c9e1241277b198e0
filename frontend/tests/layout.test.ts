import assert from "node:assert/strict";
import { test } from "node:test";
import type { View } from "../rules/view";
import { arrange, CARD_HEIGHT, type Size } from "../table/layout";
import { faceDown } from "../table/table";

const SIZES: Size[] = [
  { width: 356, height: 330 },
  { width: 386, height: 560 },
  { width: 790, height: 250 },
  { width: 870, height: 580 },
  { width: 940, height: 840 },
];

/** Mount Sunflower with `length` cards in its first column, taken from the stock. */
function tall(length: number): View {
  const view = faceDown("sunflower");
  const column = [null, null, null, ...Array(length - 3).fill("KS")];
  return { ...view, columns: view.columns.with(0, column), stock: 28 - length };
}

test("all 52 cards lie on the table, at any size and with a column of any length", () => {
  for (const size of SIZES) {
    for (const view of [faceDown("summit"), ...[4, 12, 20, 28].map(tall)]) {
      const { card, piles } = arrange(view, size, [null, null, null, null]);
      const spots = [...piles.values()].flatMap((pile) => pile.spots);
      assert.equal(spots.length, 52);
      for (const { x, y, scale = 1 } of spots) {
        const where = JSON.stringify({ size, game: view.game, x, y, card });
        assert.ok(x >= 0 && x + card * scale <= size.width, where);
        assert.ok(y >= 0 && y + card * scale * CARD_HEIGHT <= size.height, where);
      }
    }
  }
});

test("a covered card always shows its rank", () => {
  for (const size of SIZES) {
    const { card, index, piles } = arrange(tall(20), size, [null, null, null, null]);
    const [covered, covering] = piles.get(1)?.spots.slice(-2) ?? [];
    assert.ok(covered && covering && covering.y - covered.y >= 0.9 * index * card);
  }
});
