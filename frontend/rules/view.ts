import type { ServerView } from "../net/api";
import type { Face } from "./cards";

export type Move = string;

export const DRAW = "d";
export const UNDO = "u";

/**
 * What the player sees, as far as all games have it. Each game adds its own fields. In a predicted
 * view, a card that the server has yet to show is null.
 */
export type View = Pick<ServerView, "columns" | "stock" | "score" | "status">;

/** Columns are numbered from 1, as in moves. */
export function column(view: View, number: number): Face[] {
  return view.columns[number - 1] ?? [];
}

export function columnNumbers(view: View): number[] {
  return view.columns.map((_, index) => index + 1);
}

export function faceDownColumns(columns: number, cards: number): Face[][] {
  return Array.from({ length: columns }, () => Array(cards).fill(null));
}
