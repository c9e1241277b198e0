import type { Speech } from "../games/game";
import { gettext, sentences } from "../lib/i18n";
import type { Advice } from "../net/api";
import type { View } from "../rules/view";

function outlook({ winnable, par }: Advice): string {
  if (par !== null) return gettext("You can still reach %(score)s.", { score: par });
  if (winnable === null) return gettext("The solver cannot tell if this can still be won.");
  return winnable ? gettext("This can still be won.") : gettext("This cannot be won: try undoing.");
}

export function hintText(speech: Speech, view: View, advice: Advice): string {
  return sentences(
    advice.move
      ? speech.instruction(view, advice.move)
      : gettext("No move leads to a new position."),
    outlook(advice),
  );
}
