/** Short names for the types that are generated from the API's schema. */

import type { components } from "./api-schema";

type Schemas = components["schemas"];

export type Advice = Schemas["Advice"];
export type Attempt = Schemas["Attempt"];
export type Batch = Schemas["Batch"];
export type Board = Schemas["Board"];
export type Challenge = Schemas["Challenge"];
export type Coach = Schemas["Coach"];
export type Entry = Schemas["Entry"];
export type Findings = Schemas["Findings"];
export type GameId = Attempt["game"];
export type Hint = Schemas["Hint"];
export type KeyMove = Schemas["KeyMove"];
export type Mistake = Schemas["Mistake"];
export type NewAttempt = Schemas["NewAttempt"];
export type PuzzleAnswer = Schemas["PuzzleAnswer"];
export type PuzzleVerdict = Schemas["PuzzleVerdict"];
export type Refusal = Schemas["MoveRefusal"];
export type Replay = Schemas["Replay"];
export type Review = Schemas["Review"];
export type ServerView = Schemas["View"];
export type Summary = Schemas["Summary"];

/** The schema lists every game's fields as optional. This makes one game's own fields certain. */
export type WithFields<T, Name extends keyof T> = T & Required<Pick<T, Name>>;

/** What a board's socket sends, which OpenAPI does not describe. */
export interface BoardMessage extends Omit<Board, "me"> {
  /** Once the socket has been told a result: its rank, and how many share that. */
  place?: { rank: number; tied: number };
}
