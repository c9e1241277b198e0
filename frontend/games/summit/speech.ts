import { formatList, formatNumber, gettext, ngettext, sentences } from "../../lib/i18n";
import { column, DRAW, type Move, UNDO } from "../../rules/view";
import { cardName, columnLabel, stockLabel } from "../../table/speech";
import type { Speech } from "../game";
import { fittingColumns, type SummitView } from "./rules";

export function openCardSentence(view: SummitView): string {
  return gettext("The open card is the %(card)s.", { card: cardName(view.open) });
}

function whatFits(view: SummitView): string {
  const fitting = fittingColumns(view).map((number) => formatNumber(number));
  if (!fitting.length) return gettext("No card fits.");
  return ngettext("Fits: column %(columns)s.", "Fits: columns %(columns)s.", fitting.length, {
    columns: formatList(fitting),
  });
}

function whatHappened(before: SummitView, move: Move, after: SummitView): string {
  const { stock, run, score } = after;
  const card = cardName(after.open);
  if (move === UNDO) return sentences(gettext("Undone."), openCardSentence(after));
  if (move === DRAW) {
    return ngettext(
      "Drew the %(card)s, %(count)s card left.",
      "Drew the %(card)s, %(count)s cards left.",
      stock,
      { card },
    );
  }
  return ngettext(
    "%(card)s: %(count)s point, run %(run)s, score %(score)s.",
    "%(card)s: %(count)s points, run %(run)s, score %(score)s.",
    score - before.score,
    { card, run, score },
  );
}

export const speech: Speech<SummitView> = {
  pileLabel(view, id) {
    if (typeof id === "number")
      return columnLabel(id, column(view, id), fittingColumns(view).includes(id));
    if (id === "stock") return stockLabel(view.stock);
    return gettext("Open card, %(card)s", { card: cardName(view.open) });
  },

  stockNote: (view) => formatNumber(view.stock),

  instruction(view, move) {
    if (move === DRAW) return gettext("Draw from the stock.");
    const from = Number(move);
    const card = cardName(column(view, from).at(-1));
    return gettext("Play the %(card)s from column %(from)s.", { card, from });
  },

  report: (before, move, after) =>
    sentences(whatHappened(before, move, after), after.status !== "won" && whatFits(after)),
};
