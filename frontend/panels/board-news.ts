/** How a live board tells the rest of its page what it has learnt. */

import type { BoardMessage } from "../net/api";

export interface Place {
  rank: number;
  total: number;
  /** How many results equal this one, itself included. */
  tied: number;
  score: number;
}

export interface BoardNews {
  challenge: string;
  board: BoardMessage;
  isListed: boolean;
  /** Null too until the board has counted a result that is new. */
  place: Place | null;
  /** More has changed than figures, so that what was said beside the board may now be untrue. */
  outdates: boolean;
}

const listeners = new Set<(news: BoardNews) => void>();

export function publishNews(news: BoardNews): void {
  for (const listener of listeners) listener(news);
}

export function onBoardNews(listener: (news: BoardNews) => void): void {
  listeners.add(listener);
}
