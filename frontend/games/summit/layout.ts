import { range } from "../../lib/range";
import { DRAW } from "../../rules/view";
import {
  byHand,
  CARD_HEIGHT,
  columnPile,
  gridFor,
  type Layout,
  MARGIN,
  NUMBER_ROW,
  type Pile,
  type PileId,
  type Room,
  SMALL_CARD,
} from "../../table/layout";
import type { Pose } from "../../table/win-pattern";
import type { GameLayout } from "../game";
import { fittingColumns, type SummitView } from "./rules";

/** The height of a full column at its ease, in card widths, with a gap under it. */
const COLUMN = 3.9;

function arrange(view: SummitView, room: Room): Layout {
  const grid = gridFor(room, view.columns.length, 4.9);
  const { card } = grid;
  const piles = new Map<PileId, Pile>();

  // On a phone the columns are narrow and there is height to spare, so the lower piles grow.
  const spare = (room.height - NUMBER_ROW - MARGIN) / card - COLUMN;
  const scale = card < SMALL_CARD ? Math.max(1, Math.min(1.7, spare / CARD_HEIGHT)) : 1;
  const width = card * scale;
  const height = width * CARD_HEIGHT;
  const y = Math.floor(room.height - height - MARGIN);
  // On a tall table the columns come part of the way down, towards the thumb.
  const top = NUMBER_ROW + Math.round(Math.max(0, y - NUMBER_ROW - card * COLUMN) * 0.45);
  for (const [index, faces] of view.columns.entries()) {
    piles.set(index + 1, columnPile(faces, grid.left(index + 1), top, y - top - card * 0.3, grid));
  }

  const open = Math.round((room.width - width) / 2);
  const stock = Math.floor(grid.left(view.columns.length) + card - width);
  // The stock fans out towards the open card, in pairs of cards so that the edges stay distinct.
  const step = Math.floor(Math.min(card * 0.14, (stock - open - width * 1.3) / 7));
  const behind = (n: number) => step * (((view.stock - 1) >> 1) - (n >> 1));
  const spread = Math.max(0, behind(0));
  const fan = {
    box: { x: stock - spread, y, width: width + spread, height },
    spots: range(view.stock).map((n) => ({ face: null, x: stock - behind(n), y, scale })),
  };
  piles.set("stock", byHand(fan, room, card));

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
