import { type Child, h } from "../../lib/dom";
import { formatChange, formatNumber, gettext, ngettext } from "../../lib/i18n";
import { detailRow } from "../../panels/details";
import { mistakeButton, note } from "../../panels/review";
import type { Game, SolverScores } from "../game";
import { Chart, type SummitFindings } from "./chart";
import { speech } from "./speech";

function heading(score: number, par: number, fairScore: number): string {
  if (score === par) return gettext("A perfect game");
  if (score === fairScore) return gettext("Level with the fair player");
  return score > fairScore
    ? ngettext(
        "%(count)s point ahead of the fair player",
        "%(count)s points ahead of the fair player",
        score - fairScore,
      )
    : ngettext(
        "%(count)s point behind the fair player",
        "%(count)s points behind the fair player",
        fairScore - score,
      );
}

function comparison(score: number, { par, fair_score }: SolverScores): Child[] {
  if (par === null || fair_score === null) return [];
  return [
    h("h2", {}, heading(score, par, fair_score)),
    h(
      "dl",
      { class: "figures" },
      detailRow([gettext("Score"), formatNumber(score)]),
      detailRow([gettext("Fair player"), formatNumber(fair_score)]),
      detailRow([gettext("Par"), formatNumber(par)]),
    ),
    note(
      gettext(
        "Par is the best score possible if you know the order of the stock, which no player does. The fair player sees only the face-up cards, so its score is the one to beat.",
      ),
    ),
  ];
}

export const review: Game["review"] = (reply, replay, showPosition) => {
  const scores = replay.views.map(({ score }) => score);
  const top = comparison(scores.at(-1) ?? 0, reply);
  if (!reply.review) return { children: top };

  const findings = reply.review as SummitFindings;
  const chart = new Chart(findings, scores, showPosition);
  const mistakes = findings.costliest.map((mistake) => {
    const cost = formatChange(-(mistake.cost ?? 0));
    return h("li", {}, mistakeButton(speech, replay, mistake, cost, showPosition));
  });
  return {
    children: [
      ...top,
      chart.element,
      h("h3", {}, gettext("Costliest moves")),
      mistakes.length
        ? h("ol", { class: "mistakes" }, ...mistakes)
        : h("p", {}, gettext("No move cost any points.")),
      !findings.winnable && note(gettext("This deal could not be cleared.")),
    ],
    onPosition: (at) => chart.moveCursor(at),
  };
};
