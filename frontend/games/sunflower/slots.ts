/** The rules know a foundation by its suit. On the table, an ace can take any free slot. */

import { SUITS, type Suit, suitOf } from "../../rules/cards";
import { column } from "../../rules/view";
import type { Layout, PileId } from "../../table/layout";
import type { SunflowerView } from "./rules";

export const SLOTS: PileId[] = SUITS.map((_, slot) => `foundation-${slot}`);

function suitsIn(layout?: Layout): (Suit | null)[] {
  return SLOTS.map((slot) => {
    const ace = layout?.piles.get(slot)?.spots[0]?.face;
    return ace ? suitOf(ace) : null;
  });
}

/** Each slot's suit. A suit stays where it was, and a new one takes the chosen slot if it is free. */
export function assignSlots(
  view: SunflowerView,
  previous?: Layout,
  chosen?: PileId,
): (Suit | null)[] {
  const suits = suitsIn(previous).map((suit) => (suit && view.foundations[suit] ? suit : null));
  const wanted = SLOTS.indexOf(chosen ?? "");
  for (const suit of SUITS) {
    if (!view.foundations[suit] || suits.includes(suit)) continue;
    suits[suits[wanted] === null ? wanted : suits.indexOf(null)] = suit;
  }
  return suits;
}

/** The slots that could take a column's last card: its suit's, or else any free one. */
export function slotsFor(view: SunflowerView, from: number, layout: Layout): PileId[] {
  const suits = suitsIn(layout);
  const card = column(view, from).at(-1);
  const suit = card && suits.includes(suitOf(card)) ? suitOf(card) : null;
  return SLOTS.filter((_, slot) => suits[slot] === suit);
}
