/** The parts of a review that games share. */

import type { Speech } from "../games/game";
import type { ShowPosition } from "../games/reviewer";
import { type Child, h, svg } from "../lib/dom";
import { formatNumber, gettext } from "../lib/i18n";
import { icon } from "../lib/icons";
import type { KeyMove, Replay } from "../net/api";
import type { Move, View } from "../rules/view";

export function note(text: string): HTMLElement {
  return h("p", { class: "small muted" }, text);
}

export function betterMoveText(speech: Speech, view: View, move: Move): string {
  // Translators: The instruction is a whole sentence, such as "Draw from the stock."
  return gettext("Better: %(instruction)s", { instruction: speech.instruction(view, move) });
}

/** The coach's heading, with the accuracy as a dial beside it. */
export function headline(text: string, accuracy: number | null): HTMLElement {
  return h("div", { class: "headline" }, h("h2", {}, text), accuracy !== null && dial(accuracy));
}

function dial(accuracy: number): HTMLElement {
  const ring = { cx: 20, cy: 20, r: 18, pathLength: 100 };
  return h(
    "dl",
    { class: "accuracy" },
    h("dt", {}, gettext("Accuracy")),
    h(
      "dd",
      {},
      svg(
        "svg",
        { viewBox: "0 0 40 40", "aria-hidden": "true" },
        svg("circle", ring),
        svg("circle", { ...ring, "stroke-dasharray": `${accuracy} 100` }),
      ),
      formatNumber(Math.floor(accuracy)),
    ),
  );
}

export interface MistakeWords<V extends View> extends Speech<V> {
  /** A move in the past tense: "Drew from the stock." */
  played(view: V, move: Move): string;
}

export type ShownMistake = Pick<KeyMove, "at" | "move" | "better"> & {
  badge: string;
  why?: string;
};

/** What was played, what was better, and why. A press shows the position on the table. */
export function mistakeList(
  words: MistakeWords<View>,
  replay: Replay,
  mistakes: ShownMistake[],
  showPosition: ShowPosition,
): Child {
  const item = ({ at, move, better, badge, why }: ShownMistake) => {
    const view = replay.views[at] as View;
    const played = move === null ? gettext("Resigned.") : words.played(view, move);
    return h(
      "button",
      { type: "button", "data-at": at, onclick: () => showPosition(at, better) },
      h("strong", {}, gettext("Move %(number)s", { number: at + 1 })),
      h("span", { class: "badge error" }, badge),
      h("span", { class: "played" }, icon("cross"), played),
      h("span", { class: "better" }, icon("tick"), betterMoveText(words, view, better)),
      why && h("span", { class: "why" }, why),
    );
  };
  const items = mistakes.map((mistake) => h("li", {}, item(mistake)));
  return items.length > 0 && h("ol", { class: "mistakes" }, ...items);
}
