/** Where every pile and card lies, in pixels. Plain arithmetic: nothing here touches the page. */

import { cardOf, type Face, type Suit } from "../rules/cards";
import { COLUMNS, type SummitView, type SunflowerView, type View } from "../rules/view";

export const CARD_HEIGHT = 1.4;

/** A column's number, or the name of another pile. */
export type PileId = number | "stock" | "open" | `foundation-${number}`;

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

/** A card's top left corner. Its face is undefined when it is buried and the view omits it. */
export interface Spot {
  face: Face | undefined;
  x: number;
  y: number;
  turn?: number;
  scale?: number;
}

export interface Pile {
  box: Box;
  spots: Spot[];
}

export interface Layout {
  card: number;
  /** The height of the rank, as a share of the card's width. */
  index: number;
  piles: Map<PileId, Pile>;
}

/** Which suit lies on each of the four foundation slots. */
export type Slots = (Suit | null)[];

const WIDEST_CARD = 124;
const SMALL_CARD = 66;
const GUTTER = 0.1;
const NUMBER_ROW = 20;
const MARGIN = 8;
/** Room kept for a Mount Sunflower column of about a dozen cards, in card widths. */
const USUAL_DROP = 3.4;

/** How much of a covered card shows, in card widths. */
interface Steps {
  up: number;
  down: number;
}

interface Grid {
  card: number;
  index: number;
  left(column: number): number;
}

function indexFor(card: number): number {
  return card < SMALL_CARD ? 0.42 : 0.33;
}

function tightest(index: number): Steps {
  return { up: index * 0.98, down: 0.09 };
}

function drop(faces: Face[], steps: Steps): number {
  return faces.slice(0, -1).reduce((sum, face) => sum + (face ? steps.up : steps.down), 0);
}

/** The widest cards that fit seven abreast, and `rows` card widths down. */
function gridFor(size: Size, rows: number): Grid {
  const abreast = size.width / (COLUMNS.length * (1 + GUTTER));
  const card = Math.floor(
    Math.min(abreast, (size.height - NUMBER_ROW - MARGIN) / rows, WIDEST_CARD),
  );
  const pitch = Math.min(size.width / COLUMNS.length, card * 1.3);
  return {
    card,
    index: indexFor(card),
    left: (column) => Math.round(size.width / 2 + (column - 4) * pitch - card / 2),
  };
}

function fan(faces: Face[], x: number, y: number, room: number, { card, index }: Grid): Pile {
  const loose = { up: index * 1.28, down: 0.2 };
  const tight = tightest(index);
  const slack = drop(faces, loose) - drop(faces, tight);
  const spare = room / card - CARD_HEIGHT - drop(faces, tight);
  const ease = slack ? Math.min(1, spare / slack) : 1;
  const steps = {
    up: tight.up + ease * (loose.up - tight.up),
    down: tight.down + ease * (loose.down - tight.down),
  };
  const top = (depth: number) => Math.round(card * drop(faces.slice(0, depth + 1), steps));
  return {
    box: { x, y, width: card, height: top(faces.length - 1) + card * CARD_HEIGHT },
    spots: faces.map((face, depth) => ({ face, x, y: y + top(depth) })),
  };
}

function range(length: number): number[] {
  return [...Array(length).keys()];
}

function summit(view: SummitView, size: Size): Layout {
  const grid = gridFor(size, 5.2);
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
    piles.set(index + 1, fan(faces, grid.left(index + 1), NUMBER_ROW, room, grid));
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

function sunflower(view: SunflowerView, size: Size, slots: Slots): Layout {
  const topRow = CARD_HEIGHT + 0.12;
  const rowsAt = (index: number) =>
    topRow +
    CARD_HEIGHT +
    Math.max(USUAL_DROP, ...view.columns.map((faces) => drop(faces, tightest(index))));
  // Cards shrink only when a column grows too long to stay legible at full size.
  const usual = gridFor(size, topRow + CARD_HEIGHT + USUAL_DROP);
  const { card } = gridFor({ ...size, height: size.height - MARGIN }, rowsAt(usual.index));
  const grid = { ...usual, card, left: (n: number) => usual.left(n) + ((usual.card - card) >> 1) };
  const piles = new Map<PileId, Pile>();
  const y = MARGIN;
  const height = card * CARD_HEIGHT;

  const top = Math.round(y + card * topRow + NUMBER_ROW);
  for (const [index, faces] of view.columns.entries()) {
    piles.set(index + 1, fan(faces, grid.left(index + 1), top, size.height - top - MARGIN, grid));
  }

  // The stock lies in one packet for each deal; the last holds three cards.
  const offset = (n: number) => Math.round(Math.floor((n + 4) / COLUMNS.length) * card * 0.14);
  piles.set("stock", {
    box: { x: grid.left(1), y, width: card + offset(view.stock - 1), height },
    spots: range(view.stock).map((n) => ({ face: null, x: grid.left(1) + offset(n), y })),
  });

  for (const [slot, suit] of slots.entries()) {
    const x = grid.left(4 + slot);
    piles.set(`foundation-${slot}`, {
      box: { x, y, width: card, height },
      spots: suit
        ? range(view.foundations[suit]).map((n) => ({ face: cardOf(n + 1, suit), x, y }))
        : [],
    });
  }
  return { ...grid, piles };
}

export function arrange(view: View, size: Size, slots: Slots): Layout {
  return view.game === "summit" ? summit(view, size) : sunflower(view, size, slots);
}
