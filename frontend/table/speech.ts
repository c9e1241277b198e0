/** Words for cards and piles, from which each game makes its own speech. */

import { formatList, formatNumber, gettext, ngettext, pgettext, sentences } from "../lib/i18n";
import { type Card, type Face, rankOf, type Suit, suitOf } from "../rules/cards";

const RANK_NAMES: Record<number, string> = {
  1: pgettext("card rank", "ace"),
  11: pgettext("card rank", "jack"),
  12: pgettext("card rank", "queen"),
  13: pgettext("card rank", "king"),
};

const CARD_NAMES: Record<Suit, (rank: string) => string> = {
  C: (rank) =>
    // Translators: A card's name. It stands for "card" and "other" in other messages.
    gettext("%(rank)s of clubs", { rank }),
  D: (rank) => gettext("%(rank)s of diamonds", { rank }),
  H: (rank) => gettext("%(rank)s of hearts", { rank }),
  S: (rank) => gettext("%(rank)s of spades", { rank }),
};

function rankName(card: Card): string {
  return RANK_NAMES[rankOf(card)] ?? formatNumber(rankOf(card));
}

export function cardName(face: Face | undefined): string {
  return face ? CARD_NAMES[suitOf(face)](rankName(face)) : gettext("face-down card");
}

export function columnLabel(column: number, faces: Face[], fits = false): string {
  if (!faces.length) return gettext("Column %(column)s, empty.", { column });
  const card = cardName(faces.at(-1));
  const covered = faces.slice(0, -1).reverse();
  const beneath = covered.filter(Boolean).map(cardName);
  const hidden = covered.length - beneath.length;
  if (hidden)
    beneath.push(ngettext("%(count)s face-down card", "%(count)s face-down cards", hidden));
  return sentences(
    fits
      ? gettext("Column %(column)s, %(card)s, fits.", { column, card })
      : gettext("Column %(column)s, %(card)s.", { column, card }),
    beneath.length > 0 && gettext("Beneath: %(cards)s.", { cards: formatList(beneath) }),
  );
}

export function stockLabel(cards: number): string {
  return ngettext("Stock, %(count)s card", "Stock, %(count)s cards", cards);
}
