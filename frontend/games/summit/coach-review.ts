import { h } from "../../lib/dom";
import { formatChange, formatNumber, gettext } from "../../lib/i18n";
import { Chart } from "../../panels/chart";
import { headline, mistakeList, note } from "../../panels/review";
import { DRAW } from "../../rules/view";
import type { Remark, Reviewer } from "../reviewer";
import { expectedScorePlot } from "./coach-chart";
import { words } from "./review-words";
import { roundedSum, type Sum, type SummitCoach } from "./verdict";

/** Luck of less than this, over a whole game, is not worth a word. */
const EVEN_LUCK = 25;

export function heading({ luck, mistakes, forfeited }: Sum, keyMoves: number): string {
  if (forfeited > Math.max(mistakes, -luck)) return gettext("Stopping early cost the most");
  if (!keyMoves) {
    if (luck <= -EVEN_LUCK) return gettext("Well played, but unlucky");
    return luck >= EVEN_LUCK ? gettext("Well played, and lucky too") : gettext("Well played");
  }
  if (luck >= mistakes) return gettext("Luck made up for the mistakes");
  if (-luck > mistakes) return gettext("More bad luck than mistakes");
  return gettext("Mistakes mattered more than luck");
}

function sumOf({ expected, luck, mistakes, forfeited }: Sum, score: number): HTMLElement {
  const term = (label: string, value: string, kind?: string) =>
    h("div", { class: kind }, h("dt", {}, label), h("dd", {}, value));
  return h(
    "dl",
    { class: "terms" },
    term(gettext("Expected"), formatNumber(expected)),
    term(gettext("Luck"), formatChange(luck), "luck"),
    term(gettext("Mistakes"), formatChange(-mistakes), mistakes ? "loss" : undefined),
    forfeited > 0 && term(gettext("Stopping"), formatChange(-forfeited)),
    term(gettext("Score"), formatNumber(score), "total"),
  );
}

function marked(number: string, exact = true): string {
  return exact ? number : gettext("about %(number)s", { number });
}

export function remark({ moves, key_moves }: SummitCoach, at: number): Remark | undefined {
  const judged = moves[at];
  if (!judged) return undefined;
  const { move, cost, luck, decision, exact } = judged;
  const values = {
    number: at + 1,
    cost: marked(formatNumber(Math.round(cost)), exact),
    luck: marked(formatChange(Math.round(luck)), exact),
  };
  const drew = move === DRAW && Math.round(luck) !== 0;
  if (Math.round(cost)) {
    return {
      tone: key_moves.some((key) => key.at === at) ? "error" : undefined,
      text: drew
        ? gettext("Move %(number)s cost %(cost)s, luck %(luck)s", values)
        : gettext("Move %(number)s cost %(cost)s", values),
    };
  }
  if (drew) return { tone: "warning", text: gettext("Move %(number)s: luck %(luck)s", values) };
  if (decision) return { tone: "success", text: gettext("Move %(number)s: best", values) };
  return undefined;
}

export const coachReview: Reviewer["coach"] = (answer, replay, showPosition) => {
  const coach = answer as SummitCoach;
  const { moves, key_moves } = coach;
  const score = replay.views.at(-1)?.score ?? 0;
  const sum = roundedSum(coach, score);
  const title = moves.length ? heading(sum, key_moves.length) : gettext("No move was made");
  const verdict = [
    headline(title, coach.accuracy),
    sumOf(sum, score),
    note(
      coach.exact
        ? gettext("Judged by what could be known at each move.")
        : gettext("Estimates, by what could be known at each move."),
    ),
  ];
  if (!moves.length) return { verdict };

  const chart = new Chart(expectedScorePlot(coach), showPosition);
  const mistakes = key_moves.map((key) => ({
    ...key,
    badge: marked(formatChange(-Math.round(key.cost)), moves[key.at]?.exact),
  }));
  const rest = sum.mistakes - key_moves.reduce((total, { cost }) => total + Math.round(cost), 0);
  const hasRest = moves.filter(({ cost }) => cost >= 0.5).length > key_moves.length && rest > 0;
  return {
    verdict,
    details: [
      chart.element,
      h("h3", {}, gettext("The moves that mattered")),
      mistakeList(words, replay, mistakes, showPosition) ||
        h("p", {}, gettext("No move was a real mistake.")),
      hasRest &&
        note(
          gettext("The other moves together cost %(cost)s.", {
            cost: marked(formatNumber(rest), coach.exact),
          }),
        ),
      h(
        "details",
        {},
        h("summary", {}, gettext("How to read this")),
        note(
          gettext(
            "The expected score is what the best play would average over every order of the stock. A draw’s luck is how far its card moved that figure, and a move’s cost is how far it fell short of the best one. Early in a game there are too many orders to try, so those figures are estimates.",
          ),
        ),
        note(
          gettext(
            "The best possible score is for the one order that was dealt. If that order is unkind, the expected score can be the higher.",
          ),
        ),
        note(gettext("Accuracy runs from 0 to 100, and counts only real decisions.")),
      ),
    ],
    remark: (at) => remark(coach, at),
    onPosition: (at) => chart.moveCursor(at),
  };
};
