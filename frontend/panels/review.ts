/** The parts of a review that games share. */

import type { ShowPosition, Speech } from "../games/game";
import { type Child, h } from "../lib/dom";
import { formatTime, gettext } from "../lib/i18n";
import type { Mistake, Replay, Review } from "../net/api";
import type { Move, View } from "../rules/view";

export function note(text: string): HTMLElement {
  return h("p", { class: "small muted" }, text);
}

export function betterMoveText(speech: Speech, view: View, move: Move): string {
  // Translators: The instruction is a whole sentence, such as "Draw from the stock."
  return gettext("Better: %(instruction)s", { instruction: speech.instruction(view, move) });
}

export function mistakeButton(
  speech: Speech,
  replay: Replay,
  { at, move, better }: Mistake,
  badge: string,
  showPosition: ShowPosition,
): HTMLElement {
  const view = replay.views[at] as View;
  return h(
    "button",
    { type: "button", onclick: () => showPosition(at, better) },
    h("strong", {}, gettext("Move %(number)s", { number: at + 1 })),
    h("span", { class: "badge error" }, badge),
    h(
      "span",
      {},
      speech.instruction(view, move),
      " ",
      h("em", {}, betterMoveText(speech, view, better)),
    ),
  );
}

export function lockedNotice({ unlocks_at }: Review): Child[] {
  if (!unlocks_at) return [];
  const text = gettext(
    "Others are still playing these cards. The solver’s review, the best line and practice open on %(time)s.",
    { time: formatTime(new Date(unlocks_at)) },
  );
  return [h("h2", {}, gettext("The full review opens later")), h("p", { class: "small" }, text)];
}
