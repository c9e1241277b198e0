import type { Rules } from "../games/game";
import { type Move, UNDO, type View } from "./view";

/** A view, linked to the ones before it as far as they are known. Undo follows the link back. */
export class MoveHistory {
  constructor(
    private readonly rules: Rules,
    readonly view: View,
    /** How many moves have been made and not undone. */
    readonly moves: number,
    private readonly last?: { move: Move; before: MoveHistory },
  ) {}

  /** `views` has one more item than `moves`. */
  static fromDeal(rules: Rules, views: View[], moves: Move[]): MoveHistory {
    return moves.reduce(
      (history, move, index) => history.after(move, views[index + 1]),
      new MoveHistory(rules, views[0] as View, 0),
    );
  }

  get reachesDeal(): boolean {
    return this.last ? this.last.before.reachesDeal : this.moves === 0;
  }

  /** The view that a move leads to is predicted, unless the server has given it. */
  after(move: Move, given?: View): MoveHistory {
    if (move === UNDO) {
      const { view, moves, last } = this.last?.before ?? this;
      return new MoveHistory(this.rules, given ?? view, moves, last);
    }
    const view = given ?? this.rules.play(this.view, move);
    return new MoveHistory(this.rules, view, this.moves + 1, { move, before: this });
  }

  reveals(move: Move): boolean {
    return move !== UNDO && this.rules.reveals(this.view, move);
  }

  /** With `freeUndo`, any move can be undone, even the one that left the player stuck. */
  legalMoves(freeUndo: boolean): Move[] {
    const { rules, view, last } = this;
    if (view.status === "won" || (view.status === "lost" && !freeUndo)) return [];
    const undoable = last && (freeUndo || (rules.allowsUndo && !last.before.reveals(last.move)));
    return [...rules.legalMoves(view), ...(undoable ? [UNDO] : [])];
  }
}
