/** A game's guided first deal. It is apart from `Game`, so that a table does not load it. */

import type { Card } from "../rules/cards";
import type { Move, View } from "../rules/view";

export interface Lesson<V extends View = View> {
  /** A small position, from which the steps win. */
  start: V;
  steps: Step[];
  /** Does the server's part: fills in the cards that a move has just revealed. */
  turnUp(view: V, cards: Card[]): V;
  /** For a player who turns to the stock when the step asks for something else. */
  whyNotStock: string;
  /** A last piece of advice, under the win. */
  farewell: string;
}

export interface Step {
  topic: string;
  /** One short sentence, which gives a rule and the move that shows it. */
  text: string;
  /** Made in this order. A last step with none asks for the Finish button. */
  moves: Move[];
  /** The cards that its move reveals, from the left. */
  reveals?: Card[];
}
