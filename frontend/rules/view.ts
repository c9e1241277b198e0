import type { Face, Suit } from "./cards";

export type Move = string;
export type Status = "playing" | "won" | "lost";

export const DRAW = "d";
export const UNDO = "u";
export const COLUMNS = [1, 2, 3, 4, 5, 6, 7];

interface Common {
  columns: Face[][];
  stock: number;
  score: number;
  status: Status;
}

export interface SummitView extends Common {
  game: "summit";
  open: Face;
  run: number;
}

export interface SunflowerView extends Common {
  game: "sunflower";
  foundations: Record<Suit, number>;
}

/** What the player sees. In a predicted view, a card on its way from the server is null. */
export type View = SummitView | SunflowerView;
export type Game = View["game"];

/** Columns are numbered from 1, as in moves. */
export function column(view: View, number: number): Face[] {
  return view.columns[number - 1] ?? [];
}
