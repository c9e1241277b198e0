import { formatNumber, gettext, ngettext } from "../../lib/i18n";
import { scoreFigure, stockFigure } from "../../panels/scoreboard";
import type { Scoring } from "../game";
import type { SunflowerView } from "./rules";

export const scoring: Scoring<SunflowerView> = {
  figures: (view, moves) => [
    scoreFigure(view),
    stockFigure(view),
    ...(moves === null ? [] : [{ id: "moves", label: gettext("Moves"), value: moves }]),
  ],
  winHeading: gettext("You built all four suits!"),
  finalScore: ({ score }) => ngettext("%(count)s of 52 cards", "%(count)s of 52 cards", score),
  details: (_view, moves) => [[gettext("Moves"), formatNumber(moves)]],
  comparisons: () => [],
};
