/** The arithmetic from which games place piles and cards, in pixels. It never touches the page. */

import type { Face } from "../rules/cards";

export const CARD_HEIGHT = 1.4;

/** A column's number, or the name of another pile, such as "stock". */
export type PileId = number | string;

export interface Size {
  width: number;
  height: number;
}

/** What a game has to lay its cards on. */
export interface Room extends Size {
  /** The stock then lies on the left. Columns keep their order. */
  leftHanded?: boolean;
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
  /** From one column to the next. */
  pitch: number;
  piles: Map<PileId, Pile>;
}

const WIDEST_CARD = 124;
export const SMALL_CARD = 66;
const GUTTER = 0.1;
export const NUMBER_ROW = 20;
export const MARGIN = 8;

/** How much of a covered card shows, in card widths. */
interface Steps {
  up: number;
  down: number;
}

export interface Grid extends Omit<Layout, "piles"> {
  left(column: number): number;
}

function indexFor(card: number): number {
  return card < SMALL_CARD ? 0.42 : 0.33;
}

export function tightestSteps(index: number): Steps {
  return { up: index * 0.98, down: 0.09 };
}

/** How far the last card of a column lies below the first, in card widths. */
export function columnOffset(faces: Face[], steps: Steps): number {
  return faces.slice(0, -1).reduce((sum, face) => sum + (face ? steps.up : steps.down), 0);
}

/** The widest cards that fit `columns` across, and `rows` card widths down. */
export function gridFor(size: Size, columns: number, rows: number): Grid {
  const across = size.width / (columns * (1 + GUTTER));
  const card = Math.floor(
    Math.min(across, (size.height - NUMBER_ROW - MARGIN) / rows, WIDEST_CARD),
  );
  const pitch = Math.min(size.width / columns, card * 1.3);
  return {
    card,
    index: indexFor(card),
    pitch,
    left: (column) => Math.round(size.width / 2 + (column - (columns + 1) / 2) * pitch - card / 2),
  };
}

/** A pile that was laid out for the right hand, on the side of the player's own. */
export function byHand(pile: Pile, { width, leftHanded }: Room, card: number): Pile {
  if (!leftHanded) return pile;
  return {
    box: { ...pile.box, x: width - pile.box.x - pile.box.width },
    spots: pile.spots.map((spot) => ({ ...spot, x: width - spot.x - card * (spot.scale ?? 1) })),
  };
}

export function columnPile(
  faces: Face[],
  x: number,
  y: number,
  room: number,
  { card, index }: Grid,
): Pile {
  const loose = { up: index * 1.28, down: 0.2 };
  const tight = tightestSteps(index);
  const slack = columnOffset(faces, loose) - columnOffset(faces, tight);
  const spare = room / card - CARD_HEIGHT - columnOffset(faces, tight);
  const ease = slack ? Math.min(1, spare / slack) : 1;
  const steps = {
    up: tight.up + ease * (loose.up - tight.up),
    down: tight.down + ease * (loose.down - tight.down),
  };
  const top = (depth: number) => Math.round(card * columnOffset(faces.slice(0, depth + 1), steps));
  return {
    box: { x, y, width: card, height: top(faces.length - 1) + card * CARD_HEIGHT },
    spots: faces.map((face, depth) => ({ face, x, y: y + top(depth) })),
  };
}
