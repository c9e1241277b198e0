/** What the server says about a race. */

import type { Attempt, ServerView } from "../net/api";
import type { components } from "../net/api-schema";

type Schemas = components["schemas"];

/** Only a reply to a request has `attempt`. */
export type Race = Omit<Schemas["Race"], "attempt"> & { attempt?: string | null };
export type RaceState = Race["state"];
export type Racer = Schemas["Racer"];
export type Round = Schemas["Round"];
export type RoundResult = Schemas["RoundResult"];
export type Strength = NonNullable<Racer["bot"]>;

/** What a race's socket sends, which OpenAPI does not describe. */
export interface RaceMessage extends Race {
  /** The reader's own attempt, once in each round. */
  deal?: Attempt;
  watched?: { player: string; view: ServerView };
}

/** Sent while only the games have changed. It follows the order of the last whole message. */
export interface BriefMessage extends Pick<RaceMessage, "version" | "watched"> {
  scores: [score: number, cardsLeft: number, done: boolean][];
}

export interface Pong {
  pong: number;
  now: string;
}
