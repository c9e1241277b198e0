/** The browser's copy of the rules. It only predicts: the server judges every move. */

import * as summit from "./summit";
import * as sunflower from "./sunflower";
import { DRAW, type Move, UNDO, type View } from "./view";

/** The moves, undo aside, that are legal whatever the unseen cards turn out to be. */
export function legalMoves(view: View): Move[] {
  return view.game === "summit" ? summit.legalMoves(view) : sunflower.legalMoves(view);
}

export function play(view: View, move: Move): View {
  return view.game === "summit" ? summit.play(view, move) : sunflower.play(view, move);
}

export function reveals(view: View, move: Move): boolean {
  if (move === DRAW) return true;
  return move !== UNDO && view.game === "sunflower" && sunflower.turnsUpCard(view, move);
}
