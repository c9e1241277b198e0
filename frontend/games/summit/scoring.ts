import { formatChange, formatNumber, gettext, ngettext, pgettext } from "../../lib/i18n";
import { scoreFigure, stockFigure } from "../../panels/scoreboard";
import type { Scoring } from "../game";
import { BONUS_PER_STOCK_CARD, clearingBonus, type SummitView } from "./rules";

export const scoring: Scoring<SummitView> = {
  figures: (view) => [
    scoreFigure(view),
    {
      id: "run",
      label: pgettext("cards played since the last draw", "Run"),
      value: view.run,
      flashes: true,
    },
    stockFigure(view),
  ],

  winHeading: gettext("You reached the summit!"),

  finalScore: ({ score }) => ngettext("%(count)s point", "%(count)s points", score),

  details(view) {
    if (view.status !== "won") {
      return [[gettext("Cards left on the table"), formatNumber(view.columns.flat().length)]];
    }
    const bonus = clearingBonus(view);
    const bonusLabel = ngettext(
      "Clearing bonus, %(count)s card × %(points)s",
      "Clearing bonus, %(count)s cards × %(points)s",
      view.stock,
      { points: BONUS_PER_STOCK_CARD },
    );
    return [
      [gettext("Runs"), formatNumber(view.score - bonus)],
      [bonusLabel, formatChange(bonus)],
    ];
  },

  comparisons: ({ par, fair_score }) => [
    [gettext("To beat: the expert bot"), fair_score === null ? "–" : formatNumber(fair_score)],
    [gettext("Best possible, knowing the stock"), par === null ? "–" : formatNumber(par)],
  ],
};
