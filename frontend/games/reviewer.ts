/** What the replay page needs from a game, beyond its `Game`. */

import type { Child } from "../lib/dom";
import type { Coach, Replay, Review } from "../net/api";
import type { Move } from "../rules/view";

export interface Reviewer {
  /** What the solver found, knowing every card. While that is locked, `reply.review` is null. */
  hindsight(reply: Review, replay: Replay, showPosition: ShowPosition): ReviewContent;
  /** Left out by a game that has no coach. */
  coach?(coach: Coach, replay: Replay, showPosition: ShowPosition): ReviewContent;
}

/** Shows the game before move `at`, and points out a better move there if one is given. */
export type ShowPosition = (at: number, better?: Move) => void;

export interface ReviewContent {
  /** A few lines, which on a phone stand above the table. */
  verdict: Child[];
  details?: Child[];
  /** A few words on move `at`, for the caption under the table. */
  remark?(at: number): Remark | undefined;
  /** The replay now shows this position, or with null, a line other than the game. */
  onPosition?(at: number | null): void;
}

export interface Remark {
  text: string;
  tone?: "success" | "warning" | "error";
}
