import { legalMoves, play, reveals } from "./index";
import { type Move, UNDO, type View } from "./view";

/** A view, linked to the ones before it as far as they are known. Undo follows the link back. */
export interface Trail {
  view: View;
  /** How many moves stand. */
  moves: number;
  last?: { move: Move; before: Trail };
}

/** `views` has one more item than `moves`. */
export function trailOf(views: View[], moves: Move[]): Trail {
  return moves.reduce<Trail>(
    (before, move, index) => ({
      view: views[index + 1] as View,
      moves: index + 1,
      last: { move, before },
    }),
    { view: views[0] as View, moves: 0 },
  );
}

/** Whether it reaches back to the deal. */
export function isWhole(trail: Trail): boolean {
  return trail.last ? isWhole(trail.last.before) : trail.moves === 0;
}

export function follow(trail: Trail, move: Move): Trail {
  if (move === UNDO) return trail.last?.before ?? trail;
  return { view: play(trail.view, move), moves: trail.moves + 1, last: { move, before: trail } };
}

export function allowedMoves({ view, last }: Trail, practice: boolean): Move[] {
  if (view.status === "won" || (view.status === "lost" && !practice)) return [];
  const undoable =
    last && (practice || (view.game === "sunflower" && !reveals(last.before.view, last.move)));
  return [...legalMoves(view), ...(undoable ? [UNDO] : [])];
}
