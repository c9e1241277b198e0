import { h } from "../../lib/dom";
import { formatNumber, formatPercent, gettext, ngettext } from "../../lib/i18n";
import type { KeyMove, Replay } from "../../net/api";
import { Chart } from "../../panels/chart";
import { detailRow } from "../../panels/details";
import { headline, mistakeList, note } from "../../panels/review";
import type { Remark, Reviewer } from "../reviewer";
import { chancePlot, chanceText, type SunflowerCoach } from "./coach-chart";
import { words } from "./review-words";

function heading({ key_moves }: SunflowerCoach, { moves, views }: Replay): string {
  const [worst] = key_moves;
  if (views.at(-1)?.status === "won") {
    if (!worst) return gettext("A win, with no clear mistake");
    return ngettext(
      "A win, despite %(count)s mistake",
      "A win, despite %(count)s mistakes",
      key_moves.length,
    );
  }
  if (!moves.length) return gettext("No move was made");
  if (!worst) return gettext("No clear mistake");
  if (worst.move === null) return gettext("It was too soon to resign");
  return gettext("Move %(number)s cost the most", { number: worst.at + 1 });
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
      h(
        "details",
        {},
        h("summary", {}, gettext("How to read this")),
        note(
          gettext(
            "From each stage, the expert bot played on over many arrangements of the cards that were still hidden. Its chance is the share that it won, give or take the standard error. A move counts as a mistake only if another did better by more than sampling can explain.",
          ),
        ),
      ),
    ],
    remark: (at) => remark(coach, at),
    onPosition: (at) => chart?.moveCursor(at),
  };
};
