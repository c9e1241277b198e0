import { gettext } from "../../lib/i18n";
import type { MistakeWords } from "../../panels/review";
import { DRAW } from "../../rules/view";
import type { SunflowerView } from "./rules";
import { moved, speech } from "./speech";

export const words: MistakeWords<SunflowerView> = {
  ...speech,
  played: (view, move) => (move === DRAW ? gettext("Dealt from the stock.") : moved(view, move)),
};
