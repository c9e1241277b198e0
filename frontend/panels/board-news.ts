/** How a live board tells the rest of its page what it has learnt. */

import type { BoardMessage } from "../net/api";
import type { League } from "./league-tabs";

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
  /** The tab that the board and the place are of, unless that is Everyone. */
  league?: League;
  isListed: boolean;
  /** Null too until the board has counted a result that is new. */
  place: Place | null;
  /** More has changed than figures, so that what was said beside the board may now be untrue. */
  outdates: boolean;
}

const listeners = new Set<(news: BoardNews) => void>();
const latest = new Map<string, BoardNews>();

export function latestNews(challenge: string | null): BoardNews | undefined {
  return latest.get(challenge ?? "");
}

export function publishNews(news: BoardNews): void {
  latest.set(news.challenge, news);
  for (const listener of listeners) listener(news);
}

export function onBoardNews(listener: (news: BoardNews) => void): void {
  listeners.add(listener);
}
