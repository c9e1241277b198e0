/** Everything that shared code needs from a game. `V` is the game's own kind of view. */

import type { Coach, Review } from "../net/api";
import type { Move, View } from "../rules/view";
import type { Controls, ControlsListener } from "../table/controls";
import type { Layout, Pile, PileId, Size } from "../table/layout";
import type { Marked, Table } from "../table/table";
import type { WinPattern } from "../table/win-pattern";

export interface Game<V extends View = View> {
  rules: Rules<V>;
  layout: GameLayout<V>;
  speech: Speech<V>;
  scoring: Scoring<V>;
  controls(table: Table<V>, listener: ControlsListener): Controls;
  /** Left out by a game that has no coach. */
  coach?: CoachWords;
}

/** A copy of the server's rules, without undo. It only predicts: the server judges every move. */
export interface Rules<V extends View = View> {
  /** Whether a move that revealed no card can be undone in every mode. */
  allowsUndo: boolean;
  /** A deal with every card face down, to look at before the real one starts. */
  faceDown: V;
  /** The moves that are legal whatever the unseen cards turn out to be. */
  legalMoves(view: V): Move[];
  play(view: V, move: Move): V;
  reveals(view: V, move: Move): boolean;
  /** The moves that Finish plays. Empty while the player still has something to decide. */
  finishingLine(view: V): Move[];
}

export interface GameLayout<V extends View = View> {
  /**
   * Gives the same piles for every view, and a spot to each of the 52 cards. Where the rules leave
   * a choice of pile, it can follow the `previous` layout and the pile that the player has `chosen`.
   */
  arrange(view: V, size: Size, previous?: Layout, chosen?: PileId): Layout;
  /** The piles whose top card is outlined as playable. */
  fitting(view: V): PileId[];
  /** The cards and piles that point out a move. */
  marksFor(view: V, move: Move, layout: Layout): Marked[];
  winPattern: WinPattern;
}

/** The table in words, for screen readers, hints and reviews. */
export interface Speech<V extends View = View> {
  pileLabel(view: V, id: PileId, pile: Pile): string;
  /** Shown beside the stock. */
  stockNote(view: V): string;
  /** A move as a sentence: "Play the 7 of spades from column 3." */
  instruction(view: V, move: Move): string;
  /** What a move or an undo did, once every card that it revealed is known. */
  report(before: V, move: Move, after: V): string;
}

export interface Scoring<V extends View = View> {
  /** The scoreboard. `moves` is null in a replay, which shows the move's number itself. */
  figures(view: V, moves: number | null): Figure[];
  winHeading: string;
  /** With its unit: "1,065 points". */
  finalScore(view: V): string;
  /** The lines under the final score. */
  details(view: V, moves: number): Detail[];
  /** More lines, for the solver's scores. They are the same lines while those are null. */
  comparisons(scores: SolverScores): Detail[];
}

export interface Figure {
  id: string;
  label: string;
  value: number | null;
  /** Whether a change is animated. */
  flashes?: boolean;
}

export type Detail = [label: string, value: string];

export type SolverScores = Pick<Review, "par" | "fair_score">;

/** What the result panel says for the coach. */
export interface CoachWords {
  /** Short sentences that fill a line or two. `view` is the game's last. */
  verdict(coach: Coach, view: View): string[];
  isExact(coach: Coach): boolean;
}
