/** How racers are ordered and named, wherever they are shown. */

import { type Child, h } from "../lib/dom";
import { gettext } from "../lib/i18n";
import type { Racer } from "./documents";

export interface Placed {
  racer: Racer;
  rank: number;
}

/** Best first. Equal figures share a rank. */
export function placed(racers: Racer[], figure: "score" | "points"): Placed[] {
  const sorted = racers.toSorted((a, b) => b[figure] - a[figure]);
  let rank = 0;
  return sorted.map((racer, index) => {
    if (racer[figure] !== sorted[index - 1]?.[figure]) rank = index + 1;
    return { racer, rank };
  });
}

/** It follows from the name, so a racer has the same colour on every screen. */
export function hueOf(name: string): number {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9_973, 7);
  // Gold, at about 85 degrees, is the reader's own.
  return (130 + ((hash * 47) % 280)) % 360;
}

/** A name, with the label that a bot always wears. */
export function nameOf({ player, bot }: Pick<Racer, "player" | "bot">): Child[] {
  return [h("bdi", {}, player), bot && botLabel()];
}

export function botLabel(): HTMLElement {
  return h("span", { class: "badge bot" }, gettext("Bot"));
}
