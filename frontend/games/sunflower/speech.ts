import { formatList, gettext, ngettext, pgettext, sentences } from "../../lib/i18n";
import type { Face } from "../../rules/cards";
import { column, DRAW, type Move, UNDO } from "../../rules/view";
import { cardName, columnLabel, stockLabel } from "../../table/speech";
import type { Speech } from "../game";
import {
  dealsLeft,
  FOUNDATION,
  readTransfer,
  type SunflowerView,
  type Transfer,
  turnsUpCard,
} from "./rules";
import { SLOTS } from "./slots";

export function pickedUp(cards: Face[], transfers: Transfer[]): string {
  const card = cardName(cards[0]);
  const more = cards.length - 1;
  const targets = [...new Set(transfers.map(({ to }) => to))].map((to) =>
    to === FOUNDATION
      ? pgettext("where a card can go", "foundation")
      : pgettext("where a card can go", "column %(column)s", { column: to }),
  );
  return sentences(
    more
      ? ngettext(
          "Picked up the %(card)s and %(count)s more card.",
          "Picked up the %(card)s and %(count)s more cards.",
          more,
          { card },
        )
      : gettext("Picked up the %(card)s.", { card }),
    targets.length
      ? gettext("Can go to: %(piles)s.", { piles: formatList(targets) })
      : gettext("No pile can take this."),
  );
}

/** A transfer's first card, and how many go with it. */
function partsOf(view: SunflowerView, move: Move) {
  const { from, to, count } = readTransfer(move);
  return { from, to, card: cardName(column(view, from).at(-count)), more: count - 1 };
}

function instruction(view: SunflowerView, move: Move): string {
  if (move === DRAW) return gettext("Deal from the stock.");
  const { card, from, to, more } = partsOf(view, move);
  if (to === FOUNDATION)
    return gettext("Move the %(card)s from column %(from)s to its foundation.", { card, from });
  if (!more)
    return gettext("Move the %(card)s from column %(from)s to column %(to)s.", { card, from, to });
  return ngettext(
    "Move the %(card)s and %(count)s more card from column %(from)s to column %(to)s.",
    "Move the %(card)s and %(count)s more cards from column %(from)s to column %(to)s.",
    more,
    { card, from, to },
  );
}

export function moved(view: SunflowerView, move: Move): string {
  const { card, from, to, more } = partsOf(view, move);
  if (to === FOUNDATION)
    return gettext("Moved the %(card)s from column %(from)s to its foundation.", { card, from });
  if (!more)
    return gettext("Moved the %(card)s from column %(from)s to column %(to)s.", { card, from, to });
  return ngettext(
    "Moved the %(card)s and %(count)s more card from column %(from)s to column %(to)s.",
    "Moved the %(card)s and %(count)s more cards from column %(from)s to column %(to)s.",
    more,
    { card, from, to },
  );
}

function dealt(before: SunflowerView, after: SunflowerView): string {
  const cards = after.columns.slice(0, before.stock).map((faces) => cardName(faces.at(-1)));
  return sentences(
    gettext("Dealt: %(cards)s.", { cards: formatList(cards) }),
    after.stock
      ? ngettext("%(count)s deal is left.", "%(count)s deals are left.", dealsLeft(after))
      : gettext("No deals are left."),
  );
}

function stockNote(view: SunflowerView): string {
  if (!view.stock) return gettext("No deals left");
  return ngettext("%(count)s deal left", "%(count)s deals left", dealsLeft(view));
}

export const speech: Speech<SunflowerView> = {
  pileLabel(view, id, { spots }) {
    if (typeof id === "number") return columnLabel(id, column(view, id));
    if (id === "stock") return `${stockLabel(view.stock)}, ${stockNote(view)}`;
    const slot = SLOTS.indexOf(id) + 1;
    if (!spots.length) return gettext("Foundation %(slot)s, empty", { slot });
    return gettext("Foundation %(slot)s, %(card)s", { slot, card: cardName(spots.at(-1)?.face) });
  },

  stockNote,
  instruction,

  report(before, move, after) {
    if (move === UNDO) return gettext("Undone.");
    if (move === DRAW) return dealt(before, after);
    const card = cardName(column(after, readTransfer(move).from).at(-1));
    return sentences(
      moved(before, move),
      turnsUpCard(before, move) && gettext("Turned up the %(card)s.", { card }),
    );
  },
};
