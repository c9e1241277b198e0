import { range } from "../../lib/range";
import { DRAW } from "../../rules/view";
import {
  CARD_HEIGHT,
  columnPile,
  gridFor,
  type Layout,
  MARGIN,
  NUMBER_ROW,
  type Pile,
  type PileId,
  type Size,
  SMALL_CARD,
} from "../../table/layout";
import type { Pose } from "../../table/win-pattern";
import type { GameLayout } from "../game";
import { fittingColumns, type SummitView } from "./rules";

function arrange(view: SummitView, size: Size): Layout {
  const grid = gridFor(size, view.columns.length, 5.2);
  const { card } = grid;
  const piles = new Map<PileId, Pile>();

  // On a phone the columns are narrow and there is height to spare, so the lower piles grow.
  const spare = (size.height - NUMBER_ROW - MARGIN) / card - 4.4;
  const scale = card < SMALL_CARD ? Math.max(1, Math.min(1.6, spare / CARD_HEIGHT)) : 1;
  const width = card * scale;
  const height = width * CARD_HEIGHT;
  const lowest = size.height - height - card * 0.25;
  const y = Math.round(Math.min(lowest, NUMBER_ROW + card * (card < SMALL_CARD ? 6.2 : 4.6)));
  const room = y - NUMBER_ROW - card * 0.3;
  for (const [index, faces] of view.columns.entries()) {
    piles.set(index + 1, columnPile(faces, grid.left(index + 1), NUMBER_ROW, room, grid));
  }

  const open = Math.round((size.width - width) / 2);
  const stock = Math.round(open - width * 1.25);
  // The stock fans out to the left, in pairs of cards so that the edges stay distinct.
  const step = Math.floor(Math.min(card * 0.14, (stock - grid.left(1)) / 7));
  const behind = (n: number) => step * (((view.stock - 1) >> 1) - (n >> 1));
  const spread = Math.max(0, behind(0));
  piles.set("stock", {
    box: { x: stock - spread, y, width: width + spread, height },
    spots: range(view.stock).map((n) => ({ face: null, x: stock - behind(n), y, scale })),
  });

  const buried = range(51 - view.stock - view.columns.flat().length);
  piles.set("open", {
    box: { x: open, y, width, height },
    spots: [
      ...buried.map((n) => ({ face: undefined, x: open, y, scale, turn: ((n * 7) % 11) - 5 })),
      { face: view.open, x: open, y, scale },
    ],
  });
  return { ...grid, piles };
}

/** A large peak of 36 cards, between two small ones. */
function mountains(n: number): Pose {
  const [first, middle, top] = n < 10 ? [0, -0.8, 4] : n < 16 ? [10, 0.85, 5] : [16, 0, 0];
  const row = Math.floor((Math.sqrt(8 * (n - first) + 1) - 1) / 2);
  const inRow = n - first - (row * (row + 1)) / 2;
  return [0.9 * (middle + (inRow - row / 2) * 0.2), (top + row) / 3.5 - 1, 0];
}

export const layout: GameLayout<SummitView> = {
  arrange,
  fitting: fittingColumns,
  marksFor: (_view, move) => [{ pile: move === DRAW ? "stock" : Number(move) }],
  // The buried cards are not in the view, so their faces cannot be shown.
  winPattern: { pose: mountains, wide: true, faceDown: true },
};
