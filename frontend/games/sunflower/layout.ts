import { range } from "../../lib/range";
import { cardOf } from "../../rules/cards";
import { DRAW, type Move } from "../../rules/view";
import {
  byHand,
  CARD_HEIGHT,
  columnOffset,
  columnPile,
  gridFor,
  type Layout,
  MARGIN,
  NUMBER_ROW,
  type Pile,
  type PileId,
  type Room,
  SMALL_CARD,
  tightestSteps,
} from "../../table/layout";
import type { Marked } from "../../table/table";
import type { Pose } from "../../table/win-pattern";
import type { GameLayout } from "../game";
import { COLUMNS, FOUNDATION, readTransfer, type SunflowerView } from "./rules";
import { assignSlots, SLOTS, slotsFor } from "./slots";

/** Room kept for a column of about ten cards, in card widths. */
const USUAL_COLUMN = CARD_HEIGHT + 3.1;
/** The stock and the foundations take a row under the columns, or two columns beside them. */
const ROW = CARD_HEIGHT + 0.3;
const SIDE = 2.2;
/** In pixels. Small cards, which cannot shrink much, give up width for longer columns down to this. */
const FINGERTIP = 44;

function arrange(view: SunflowerView, room: Room, previous?: Layout, chosen?: PileId): Layout {
  const under = gridFor(room, COLUMNS, USUAL_COLUMN + ROW);
  const beside = gridFor(room, COLUMNS + SIDE, USUAL_COLUMN + 0.2);
  const isBeside =
    beside.card >= under.card ||
    (under.card < SMALL_CARD && beside.card >= FINGERTIP && room.width > room.height);
  const usual = isBeside ? beside : under;
  const steps = tightestSteps(usual.index);
  const longest =
    CARD_HEIGHT + Math.max(...view.columns.map((faces) => columnOffset(faces, steps)));
  // Cards shrink only when a column grows too long to stay legible at full size.
  const card = Math.min(usual.card, gridFor(room, COLUMNS, longest + (isBeside ? 0 : ROW)).card);
  const left = (n: number) => usual.left(n) + ((usual.card - card) >> 1);
  const grid = { ...usual, card };
  const piles = new Map<PileId, Pile>();
  const height = card * CARD_HEIGHT;
  const y = Math.floor(room.height - height - MARGIN);

  const first = isBeside && room.leftHanded ? 1 + SIDE : 1;
  const depth = room.height - NUMBER_ROW - MARGIN - (isBeside ? 0 : card * ROW);
  for (const [index, faces] of view.columns.entries()) {
    piles.set(index + 1, columnPile(faces, left(first + index), NUMBER_ROW, depth, grid));
  }

  // The stock lies in one packet for each deal; the last holds three cards.
  const last = COLUMNS + (isBeside ? SIDE : 0);
  const packet = (n: number) => Math.floor((n + 4) / COLUMNS);
  const behind = (n: number) => Math.round((packet(view.stock - 1) - packet(n)) * card * 0.14);
  const stock = {
    box: { x: left(last) - behind(0), y, width: card + behind(0), height },
    spots: range(view.stock).map((n) => ({ face: null, x: left(last) - behind(n), y })),
  };
  piles.set("stock", byHand(stock, room, card));

  for (const [slot, suit] of assignSlots(view, previous, chosen).entries()) {
    const place = isBeside
      ? {
          x: left((room.leftHanded ? 1 : last - 1) + (slot % 2)),
          y: NUMBER_ROW + Math.round((slot >> 1) * (height + card * 0.12)),
        }
      : { x: left((room.leftHanded ? 4 : 1) + slot), y };
    piles.set(SLOTS[slot] as PileId, {
      box: { ...place, width: card, height },
      spots: suit
        ? range(view.foundations[suit]).map((n) => ({ face: cardOf(n + 1, suit), ...place }))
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
