import { formatPercent, gettext, ngettext } from "../../lib/i18n";
import type { CoachWords } from "../game";

export const coachWords: CoachWords = {
  isExact: () => false,

  verdict: ({ expected, key_moves }) => [
    gettext("The expert bot’s chance was %(chance)s.", { chance: formatPercent(expected) }),
    key_moves.length
      ? ngettext("%(count)s clear mistake.", "%(count)s clear mistakes.", key_moves.length)
      : gettext("No clear mistake."),
  ],
};
