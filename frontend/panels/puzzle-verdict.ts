import type { Speech } from "../games/game";
import { type Child, h } from "../lib/dom";
import { gettext } from "../lib/i18n";
import type { PuzzleVerdict } from "../net/api";
import type { View } from "../rules/view";

function heading({ solved, move, played, better }: PuzzleVerdict): string {
  if (solved)
    return move === better ? gettext("Solved!") : gettext("Solved! Your move loses nothing.");
  if (move === played) return gettext("That is what you played in the game");
  return move ? gettext("Not this time") : gettext("The answer");
}

function line(label: string, ...content: Child[]): Child[] {
  return [h("dt", {}, label), h("dd", {}, ...content)];
}

/** How the answer did, what was better and why, and what the move of the game had cost. */
export function puzzleVerdict(speech: Speech, view: View, verdict: PuzzleVerdict): Child[] {
  const { move, played, better, why, cost_text: cost } = verdict;
  const isThirdMove = move !== null && move !== played && move !== better;
  return [
    h("h2", {}, heading(verdict)),
    h(
      "dl",
      {},
      ...(isThirdMove ? line(gettext("Just now"), speech.instruction(view, move)) : []),
      ...line(
        gettext("In the game"),
        speech.instruction(view, played),
        " ",
        h("span", { class: "cost" }, gettext("It cost %(cost)s.", { cost })),
      ),
      ...line(gettext("Better"), h("strong", {}, speech.instruction(view, better)), " ", why),
    ),
  ];
}
