import { gettext } from "../../lib/i18n";
import type { MistakeWords } from "../../panels/review";
import { column, DRAW } from "../../rules/view";
import { cardName } from "../../table/speech";
import type { SummitView } from "./rules";
import { speech } from "./speech";

export const words: MistakeWords<SummitView> = {
  ...speech,
  played(view, move) {
    if (move === DRAW) return gettext("Drew from the stock.");
    const from = Number(move);
    const card = cardName(column(view, from).at(-1));
    return gettext("Played the %(card)s from column %(from)s.", { card, from });
  },
};
