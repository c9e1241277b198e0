import type { Game } from "../games/game";
import { gettext, sentences } from "../lib/i18n";
import type { Advice } from "../net/api";
import type { View } from "../rules/view";

function outlook({ winnable, par }: Advice): string {
  if (par !== null) return gettext("You can still reach %(score)s.", { score: par });
  if (winnable === null) return gettext("The solver cannot tell if this can still be won.");
  return winnable ? gettext("This can still be won.") : gettext("This cannot be won: try undoing.");
}

/** The solver's hint, which knows the hidden cards. */
export function peekText({ speech }: Game, view: View, advice: Advice): string {
  return sentences(
    gettext("This hint peeks at the hidden cards."),
    advice.move
      ? speech.instruction(view, advice.move)
      : gettext("No move leads to a new position."),
    outlook(advice),
  );
}

export function coachText({ speech }: Game, view: View, { move, why }: Advice): string {
  if (!move) return gettext("The coach sees no move that makes progress. Try undoing.");
  return sentences(speech.instruction(view, move), why ?? undefined);
}
