import { type Card, type Face, PACK, rankOf, type Suit, suitOf } from "../../rules/cards";
import {
  column,
  columnNumbers,
  DRAW,
  faceDownColumns,
  type Move,
  type View,
} from "../../rules/view";
import type { Rules } from "../game";

export interface SunflowerView extends View {
  foundations: Record<Suit, number>;
}

export const COLUMNS = 7;
export const FOUNDATION = "f";

/** Cards taken from the end of a column, to another column or to the foundations. */
export interface Transfer {
  from: number;
  to: number | typeof FOUNDATION;
  count: number;
}

export function writeTransfer({ from, to, count }: Transfer): Move {
  return `${from}-${to}${count > 1 ? `x${count}` : ""}`;
}

export function readTransfer(move: Move): Transfer {
  const [from, to, count = 1] = move.split(/[-x]/);
  return { from: Number(from), to: to === FOUNDATION ? to : Number(to), count: Number(count) };
}

/** The cards that end a column face up, in one suit, descending by one. */
export function blockOf(cards: Face[]): Card[] {
  const block: Card[] = [];
  for (const card of cards.toReversed()) {
    const [head] = block;
    if (!card) break;
    if (head && (suitOf(card) !== suitOf(head) || rankOf(card) !== rankOf(head) + 1)) break;
    block.unshift(card);
  }
  return block;
}

function landsOn(card: Card, target: Face[]): boolean {
  const landing = target.at(-1);
  return landing === undefined || (landing !== null && rankOf(landing) === rankOf(card) + 1);
}

export function transfersFrom(view: SunflowerView, from: number): Transfer[] {
  const block = blockOf(column(view, from)).reverse();
  return block.flatMap((card, depth) => {
    const targets: Transfer["to"][] = columnNumbers(view).filter(
      (to) => to !== from && landsOn(card, column(view, to)),
    );
    if (depth === 0 && rankOf(card) === view.foundations[suitOf(card)] + 1) {
      targets.push(FOUNDATION);
    }
    return targets.map((to) => ({ from, to, count: depth + 1 }));
  });
}

function legalMoves(view: SunflowerView): Move[] {
  const transfers = columnNumbers(view).flatMap((from) => transfersFrom(view, from));
  return [...transfers.map(writeTransfer), ...(view.stock ? [DRAW] : [])];
}

export function dealsLeft(view: SunflowerView): number {
  return Math.ceil(view.stock / COLUMNS);
}

export function turnsUpCard(view: SunflowerView, move: Move): boolean {
  const { from, count } = readTransfer(move);
  return column(view, from).at(-count - 1) === null;
}

function play(view: SunflowerView, move: Move): SunflowerView {
  const next = structuredClone(view);
  if (move === DRAW) {
    for (const cards of next.columns.slice(0, view.stock)) cards.push(null);
    next.stock = Math.max(0, view.stock - COLUMNS);
    return next;
  }
  const { from, to, count } = readTransfer(move);
  const block = column(next, from).splice(-count) as [Card, ...Card[]];
  if (to === FOUNDATION) {
    next.foundations[suitOf(block[0])] += 1;
    next.score += 1;
  } else {
    column(next, to).push(...block);
  }
  const awaited = next.columns.some((cards) => cards.at(-1) === null);
  if (next.score === PACK.length) next.status = "won";
  else if (!awaited && legalMoves(next).length === 0) next.status = "lost";
  return next;
}

/** The moves that win by the foundations alone, lowest card first, if there are such. */
function finishingLine(view: SunflowerView): Move[] {
  const line: Move[] = [];
  let now = view;
  while (now.status === "playing" && now.stock === 0) {
    const rank = ({ from }: Transfer) => rankOf(column(now, from).at(-1) as Card);
    const [lowest] = columnNumbers(now)
      .flatMap((from) => transfersFrom(now, from))
      .filter(({ to }) => to === FOUNDATION)
      .sort((a, b) => rank(a) - rank(b));
    if (!lowest) break;
    line.push(writeTransfer(lowest));
    now = play(now, writeTransfer(lowest));
  }
  return now.status === "won" ? line : [];
}

export const rules: Rules<SunflowerView> = {
  allowsUndo: true,
  faceDown: {
    columns: faceDownColumns(COLUMNS, 4),
    stock: 24,
    foundations: { C: 0, D: 0, H: 0, S: 0 },
    score: 0,
    status: "playing",
  },
  legalMoves,
  play,
  reveals: (view, move) => move === DRAW || turnsUpCard(view, move),
  finishingLine,
};
