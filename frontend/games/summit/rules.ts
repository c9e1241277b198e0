import type { ServerView } from "../../net/api";
import { type Face, rankOf } from "../../rules/cards";
import {
  column,
  columnNumbers,
  DRAW,
  faceDownColumns,
  type Move,
  type View,
} from "../../rules/view";
import type { Rules } from "../game";

export interface SummitView extends View, Required<Pick<ServerView, "run">> {
  open: Face;
}

export const POINTS_PER_RUN_STEP = 10;
export const BONUS_PER_STOCK_CARD = 25;

function fits(card: Face | undefined, open: Face): boolean {
  return !!card && !!open && [1, 12].includes(Math.abs(rankOf(card) - rankOf(open)));
}

export function fittingColumns(view: SummitView): number[] {
  return columnNumbers(view).filter((number) => fits(column(view, number).at(-1), view.open));
}

export function legalMoves(view: SummitView): Move[] {
  if (view.status === "won") return [];
  return [...fittingColumns(view).map(String), ...(view.stock ? [DRAW] : [])];
}

export function clearingBonus(view: SummitView): number {
  return view.status === "won" ? BONUS_PER_STOCK_CARD * view.stock : 0;
}

function play(view: SummitView, move: Move): SummitView {
  if (move === DRAW) return { ...view, open: null, stock: view.stock - 1, run: 0 };
  const cards = column(view, Number(move));
  const next = {
    ...view,
    columns: view.columns.with(Number(move) - 1, cards.slice(0, -1)),
    open: cards.at(-1) ?? null,
    run: view.run + 1,
  };
  if (next.columns.flat().length === 0) next.status = "won";
  else if (legalMoves(next).length === 0) next.status = "lost";
  next.score += POINTS_PER_RUN_STEP * next.run + clearingBonus(next);
  return next;
}

export const rules: Rules<SummitView> = {
  allowsUndo: false,
  faceDown: {
    columns: faceDownColumns(7, 5),
    stock: 16,
    open: null,
    run: 0,
    score: 0,
    status: "playing",
  },
  legalMoves,
  play,
  reveals: (_view, move) => move === DRAW,
  finishingLine: () => [],
};
