/** What the server says about a race. */

import type { Attempt, GameId, ServerView } from "../net/api";

export type Strength = "easy" | "medium" | "hard";
export type RaceState = "lobby" | "countdown" | "running" | "between" | "finished";

export interface Racer {
  player: string;
  score: number;
  cards_left: number | null;
  done: boolean;
  points: number;
  rank: number | null;
  bot: Strength | null;
  left: boolean;
}

export interface Race {
  id: string;
  version: number;
  game: GameId;
  title: string;
  state: RaceState;
  round: number;
  rounds: number;
  minutes: number;
  ends_at: string | null;
  host: string | null;
  host_away: boolean;
  listed: boolean;
  league: string | null;
  allows_watching: boolean;
  waiting_for_deals: boolean;
  commitment: string | null;
  rematch: string | null;
  players: Racer[];
  /** Only in a reply to a request. */
  attempt?: string | null;
}

/** What a race's socket sends, which OpenAPI does not describe. */
export interface RaceMessage extends Race {
  /** The reader's own attempt, once in each round. */
  deal?: Attempt;
  watched?: { player: string; view: ServerView };
}

export interface Pong {
  pong: number;
  now: string;
}
