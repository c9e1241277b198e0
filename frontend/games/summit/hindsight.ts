import { h } from "../../lib/dom";
import { formatChange, formatNumber, gettext, ngettext, pgettext } from "../../lib/i18n";
import type { Findings, WithFields } from "../../net/api";
import { Chart, type Plot, type Point, type Series, ticksFor } from "../../panels/chart";
import { detailRow } from "../../panels/details";
import { mistakeList, note } from "../../panels/review";
import type { Reviewer } from "../reviewer";
import { words } from "./review-words";

type SummitFindings = WithFields<Findings, "par" | "fair_score" | "reachable" | "costliest">;

function heading(score: number, par: number, fairScore: number): string {
  if (score === par) return gettext("A perfect game");
  if (score === fairScore) return gettext("Level with the expert bot");
  return score > fairScore
    ? ngettext(
        "%(count)s point ahead of the expert bot",
        "%(count)s points ahead of the expert bot",
        score - fairScore,
      )
    : ngettext(
        "%(count)s point behind the expert bot",
        "%(count)s points behind the expert bot",
        fairScore - score,
      );
}

/** The best score still reachable after each move, and the score made so far. */
function plot({ reachable, fair_score, costliest }: SummitFindings, scores: number[]): Plot {
  const line = (values: number[]) => [values.map((value, at): Point => [at, value])];
  const best = (at: number) => reachable[at] ?? 0;
  const series: Series[] = [
    { kind: "aside", label: gettext("Expert bot"), lines: line(reachable.map(() => fair_score)) },
    { kind: "luck", label: gettext("Score"), lines: line(scores) },
    { kind: "main", label: gettext("Reachable"), lines: line(reachable) },
    {
      kind: "mistake",
      marks: { shape: "triangle", points: costliest.map(({ at }) => [at, best(at)]) },
    },
  ];
  return {
    title: gettext("Best score still reachable"),
    moves: reachable.length - 1,
    ticks: ticksFor(series),
    series,
    reading: (at) => formatNumber(best(at)),
    table: {
      columns: [pgettext("number of a move", "Move"), gettext("Score"), gettext("Reachable")],
      rows: reachable.map((value, at) => [at, scores[at] ?? 0, value].map((n) => formatNumber(n))),
    },
  };
}

export const hindsight: Reviewer["hindsight"] = (reply, replay, showPosition) => {
  const { par, fair_score } = reply;
  if (par === null || fair_score === null) return { verdict: [] };
  const scores = replay.views.map(({ score }) => score);
  const score = scores.at(-1) ?? 0;
  const verdict = [
    h("div", { class: "headline" }, h("h2", {}, heading(score, par, fair_score))),
    h(
      "dl",
      { class: "terms" },
      detailRow([gettext("Score"), formatNumber(score)]),
      detailRow([gettext("Expert bot"), formatNumber(fair_score)]),
      detailRow([gettext("Best possible"), formatNumber(par)]),
    ),
  ];
  const explanation = note(
    gettext(
      "The best possible score takes knowing the order of the stock, which no player does. The expert bot sees only the face-up cards, so its score is the one to beat.",
    ),
  );
  if (!reply.review) return { verdict, details: [explanation] };

  const findings = reply.review as SummitFindings;
  const chart = replay.moves.length ? new Chart(plot(findings, scores), showPosition) : undefined;
  const mistakes = findings.costliest.map((mistake) => ({
    ...mistake,
    badge: formatChange(-(mistake.cost ?? 0)),
  }));
  return {
    verdict: [...verdict, note(gettext("Judged with every hidden card known."))],
    details: [
      chart?.element,
      h("h3", {}, gettext("Costliest moves")),
      mistakeList(words, replay, mistakes, showPosition) ||
        h("p", {}, gettext("No move cost any points.")),
      !findings.winnable && note(gettext("This deal could not be cleared.")),
      explanation,
    ],
    onPosition: (at) => chart?.moveCursor(at),
  };
};
