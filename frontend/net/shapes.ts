/** What the API sends. */

import type { Game, Move, Status, View } from "../rules/view";

export interface Attempt {
  id: string;
  game: Game;
  mode: "ranked" | "free" | "practice";
  challenge: string | null;
  seq: number;
  moves: number;
  status: Status;
  over: boolean;
  ending: "" | "won" | "stuck" | "resigned" | "too_long" | "expired" | "voided";
  view: View;
  legal: Move[];
}

export interface Batch {
  seq: number;
  moves: Move[];
}

export interface Refusal {
  error: { code: string; message: string };
  attempt?: Attempt;
}

export interface Summary {
  rank: number | null;
  total: number | null;
  percentile: number | null;
  best_score: number | null;
  new_best: boolean;
  streak: number | null;
  share: string;
}

export interface Replay {
  game: Game;
  moves: Move[];
  views: View[];
  can_retry: boolean;
}

export interface Mistake {
  at: number;
  move: Move;
  better: Move;
}

export interface SummitReview {
  score: number;
  par: number;
  fair_score: number;
  winnable: boolean;
  reachable: number[];
  costliest: (Mistake & { cost: number })[];
  best_line: Move[];
}

export interface SunflowerReview {
  score: number;
  winnable: boolean | null;
  last_winnable: number | null;
  losing_move: Mistake | null;
  best_line: Move[] | null;
  rescue: Move[] | null;
}

export interface ReviewReply {
  state: "pending" | "ready" | "locked";
  unlocks_at: string | null;
  par: number | null;
  fair_score: number | null;
  review: SummitReview | SunflowerReview | null;
}

export interface Hint {
  move: Move | null;
  winnable: boolean | null;
  par: number | null;
}

export interface HintReply {
  state: "pending" | "ready";
  seq: number;
  hint: Hint | null;
}

export interface Entry {
  rank: number;
  player: string;
  score: number;
  moves: number;
  won: boolean;
  attempt: string | null;
}

export interface Board {
  version: number;
  total: number;
  entries: Entry[];
  me?: Entry | null;
  /** On a socket that follows a result: its rank, and how many share that. */
  place?: { rank: number; tied: number };
}
