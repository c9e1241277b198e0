import { range } from "../../lib/range";
import { cardOf } from "../../rules/cards";
import { DRAW, type Move } from "../../rules/view";
import {
  CARD_HEIGHT,
  columnOffset,
  columnPile,
  gridFor,
  type Layout,
  MARGIN,
  NUMBER_ROW,
  type Pile,
  type PileId,
  type Size,
  tightestSteps,
} from "../../table/layout";
import type { Marked } from "../../table/table";
import type { Pose } from "../../table/win-pattern";
import type { GameLayout } from "../game";
import { COLUMNS, FOUNDATION, readTransfer, type SunflowerView } from "./rules";
import { assignSlots, SLOTS, slotsFor } from "./slots";

/** Room kept for a column of about a dozen cards, in card widths. */
const USUAL_OFFSET = 3.4;

function arrange(view: SunflowerView, size: Size, previous?: Layout, chosen?: PileId): Layout {
  const topRow = CARD_HEIGHT + 0.12;
  const rowsAt = (index: number) =>
    topRow +
    CARD_HEIGHT +
    Math.max(
      USUAL_OFFSET,
      ...view.columns.map((faces) => columnOffset(faces, tightestSteps(index))),
    );
  // Cards shrink only when a column grows too long to stay legible at full size.
  const usual = gridFor(size, COLUMNS, topRow + CARD_HEIGHT + USUAL_OFFSET);
  const { card } = gridFor({ ...size, height: size.height - MARGIN }, COLUMNS, rowsAt(usual.index));
  const grid = { ...usual, card, left: (n: number) => usual.left(n) + ((usual.card - card) >> 1) };
  const piles = new Map<PileId, Pile>();
  const y = MARGIN;
  const height = card * CARD_HEIGHT;

  const top = Math.round(y + card * topRow + NUMBER_ROW);
  for (const [index, faces] of view.columns.entries()) {
    piles.set(
      index + 1,
      columnPile(faces, grid.left(index + 1), top, size.height - top - MARGIN, grid),
    );
  }

  // The stock lies in one packet for each deal; the last holds three cards.
  const offset = (n: number) => Math.round(Math.floor((n + 4) / COLUMNS) * card * 0.14);
  piles.set("stock", {
    box: { x: grid.left(1), y, width: card + offset(view.stock - 1), height },
    spots: range(view.stock).map((n) => ({ face: null, x: grid.left(1) + offset(n), y })),
  });

  for (const [slot, suit] of assignSlots(view, previous, chosen).entries()) {
    const x = grid.left(4 + slot);
    piles.set(SLOTS[slot] as PileId, {
      box: { x, y, width: card, height },
      spots: suit
        ? range(view.foundations[suit]).map((n) => ({ face: cardOf(n + 1, suit), x, y }))
        : [],
    });
  }
  return { ...grid, piles };
}

function marksFor(view: SunflowerView, move: Move, layout: Layout): Marked[] {
  if (move === DRAW) return [{ pile: "stock" }];
  const { from, to, count } = readTransfer(move);
  const [target] = to === FOUNDATION ? slotsFor(view, from, layout) : [to];
  return [{ pile: from, count }, ...(target ? [{ pile: target }] : [])];
}

/** Two rings of petals. */
function flower(n: number): Pose {
  const [petals, radius] = n < 32 ? [32, 1] : [20, 0.6];
  const angle = (2 * Math.PI * n) / petals;
  return [radius * Math.sin(angle), -radius * Math.cos(angle), (360 * (n % petals)) / petals];
}

export const layout: GameLayout<SunflowerView> = {
  arrange,
  fitting: () => [],
  marksFor,
  winPattern: { pose: flower, wide: false, faceDown: false },
};
