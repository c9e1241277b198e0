/** The result to beat, in practice on the cards of a finished game. */

import type { Figure } from "../games/game";
import { h } from "../lib/dom";
import { gettext, ngettext } from "../lib/i18n";
import type { Attempt } from "../net/api";

export interface Target {
  score: number;
  /** Only for a win that fewer moves would beat. */
  moves: number | null;
  /** The page that offers its cards. */
  path: string;
}

export function targetFigure({ score, moves }: Target): Figure {
  const label = moves ? gettext("Moves to beat") : gettext("To beat");
  return { id: "target", label, value: moves ?? score };
}

export function targetOutcome(target: Target, { view, moves }: Attempt): HTMLElement {
  const lead = view.score - target.score || (target.moves ? target.moves - moves : 0);
  const result = target.moves
    ? ngettext("a win in %(count)s move", "a win in %(count)s moves", target.moves)
    : target.score;
  const text =
    lead > 0
      ? gettext("You beat the target: %(result)s", { result })
      : lead
        ? gettext("Short of the target: %(result)s", { result })
        : gettext("You matched the target: %(result)s", { result });
  return h("p", { class: `target badge ${lead > 0 ? "success" : ""}` }, text);
}
