/** How racers are ordered and named, wherever they are shown. */

import { type Child, h } from "../lib/dom";
import { gettext, pgettext } from "../lib/i18n";
import type { Racer } from "./documents";

const FEWEST_HUES = 6;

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

/**
 * Each racer's hue, as far from the others' as their number allows. It follows from the names
 * alone, so a racer has the same colour on every screen.
 */
export function huesOf(racers: Racer[]): Map<string, number> {
  const count = Math.max(FEWEST_HUES, racers.length);
  const taken = new Set<number>();
  const hues = new Map<string, number>();
  for (const name of racers.map(({ player }) => player).sort()) {
    let slot = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9_973, 7);
    while (taken.has(slot % count)) slot++;
    taken.add(slot % count);
    // Gold, at about 85 degrees, is the reader's own.
    hues.set(name, Math.round(135 + (270 * (slot % count)) / (count - 1)) % 360);
  }
  return hues;
}

/** A name, with the label that a bot always wears. */
export function nameOf({ player, is_bot }: Pick<Racer, "player" | "is_bot">): Child[] {
  return [h("bdi", {}, player), is_bot && botLabel()];
}

/** Where a name is shown whole, a bot's says what it is, and its label can give its strength. */
export function nameAndStrengthOf({ player, bot, is_bot }: Racer): Child[] {
  const strengths = {
    easy: pgettext("bot", "Easy"),
    medium: pgettext("bot", "Medium"),
    hard: pgettext("bot", "Hard"),
  };
  return [h("bdi", {}, player), is_bot && botLabel(bot ? strengths[bot] : undefined)];
}

export function botLabel(text = gettext("Bot")): HTMLElement {
  return h("span", { class: "badge bot" }, text);
}
