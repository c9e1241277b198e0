import { h } from "../../lib/dom";
import { formatNumber, formatPercent, gettext, ngettext, sentences } from "../../lib/i18n";
import type { KeyMove, Replay } from "../../net/api";
import { Chart } from "../../panels/chart";
import { detailRow } from "../../panels/details";
import { headline, mistakeList, note } from "../../panels/review";
import type { View } from "../../rules/view";
import type { Remark, Reviewer } from "../reviewer";
import { chancePlot, chanceText } from "./coach-chart";
import { words } from "./review-words";
import { isUnexplainedLoss, NOTABLE_FALL, type Stage, type SunflowerCoach } from "./verdict";

function heading(coach: SunflowerCoach, { moves, views }: Replay): string {
  const { key_moves } = coach;
  const [worst] = key_moves;
  const last = views.at(-1) as View;
  if (last.status === "won") {
    if (!worst) return gettext("A win, with no clear mistake");
    return ngettext(
      "A win, despite %(count)s mistake",
      "A win, despite %(count)s mistakes",
      key_moves.length,
    );
  }
  if (!moves.length) return gettext("No move was made");
  if (isUnexplainedLoss(coach, last)) return gettext("Bad luck, or mistakes hard to see");
  if (!worst) return gettext("No clear mistake");
  if (worst.move === null) return gettext("It was too soon to resign");
  return gettext("Move %(number)s cost the most", { number: worst.at + 1 });
}

/** Tells of the chart's biggest fall between two stages with no mistake between them. */
export function fallText({ stages, key_moves }: SunflowerCoach): string | undefined {
  const [steepest] = stages
    .slice(1)
    .map((to, index) => ({ from: stages[index] as Stage, to }))
    .filter(({ from, to }) => !key_moves.some(({ at }) => from.at <= at && at < to.at))
    .map(({ from, to }) => ({ from, to, fall: from.chance - to.chance }))
    .sort((a, b) => b.fall - a.fall);
  if (!steepest || steepest.fall < NOTABLE_FALL) return undefined;
  const { from, to } = steepest;
  const values = {
    first: from.at + 1,
    last: to.at,
    before: formatPercent(from.chance),
    after: formatPercent(to.chance),
  };
  return sentences(
    values.first === values.last
      ? gettext("At move %(last)s the chance fell from %(before)s to %(after)s.", values)
      : gettext(
          "Over moves %(first)s to %(last)s the chance fell from %(before)s to %(after)s.",
          values,
        ),
    gettext(
      "The coach found no clearly better move there. Either the cards fell badly, or it missed a mistake.",
    ),
  );
}

function costText({ cost }: KeyMove): string {
  // Translators: The points are percentage points of the chance of winning.
  return ngettext(
    "Chance down about %(count)s point",
    "Chance down about %(count)s points",
    Math.round(cost),
  );
}

function remark({ key_moves, stages }: SunflowerCoach, at: number): Remark | undefined {
  const key = key_moves.find((each) => each.at === at);
  if (key) return { tone: "error", text: costText(key) };
  const stage = stages.find((each) => each.at === at + 1);
  return stage && { text: gettext("Chance now %(chance)s", { chance: chanceText(stage) }) };
}

export const coachReview: Reviewer["coach"] = (answer, replay, showPosition) => {
  const coach = answer as SunflowerCoach;
  const { stages, key_moves } = coach;
  const moves = replay.moves.length;
  const [first, last] = [stages[0], stages.at(-1)];
  const chart = moves ? new Chart(chancePlot(coach, moves), showPosition) : undefined;
  const mistakes = key_moves.map((key) => ({ ...key, badge: costText(key) }));
  const fall = fallText(coach);
  return {
    verdict: [
      headline(heading(coach, replay), coach.accuracy),
      h(
        "dl",
        { class: "terms" },
        detailRow([
          gettext("Chance at the deal"),
          first?.at === 0 ? chanceText(first) : formatPercent(coach.expected),
        ]),
        moves > 0 && last?.at === moves && detailRow([gettext("At the end"), chanceText(last)]),
        detailRow([gettext("Clear mistakes"), formatNumber(key_moves.length)]),
      ),
      note(gettext("Estimates of the expert bot’s chance of winning.")),
    ],
    details: [
      chart?.element,
      h("h3", {}, gettext("The moves that mattered")),
      mistakeList(words, replay, mistakes, showPosition) ||
        h("p", {}, gettext("No move was clearly worse than another.")),
      fall && note(fall),
      h(
        "details",
        {},
        h("summary", {}, gettext("How to read this")),
        note(
          gettext(
            "From each stage, the expert bot played on over many arrangements of the cards that were still hidden. Its chance is the share that it won, give or take the standard error. A move counts as a mistake only if another did better by more than sampling can explain.",
          ),
        ),
        note(
          gettext(
            "The chance also moves as cards come into sight, so the chart can fall by more or less than a mistake cost.",
          ),
        ),
      ),
    ],
    remark: (at) => remark(coach, at),
    onPosition: (at) => chart?.moveCursor(at),
  };
};
