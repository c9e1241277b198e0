import { formatNumber, formatPercent, gettext, pgettext } from "../../lib/i18n";
import type { Plot, Point } from "../../panels/chart";
import type { Stage, SunflowerCoach } from "./verdict";

/** "45% ± 4" */
export function chanceText({ chance, error }: Stage): string {
  const margin = Math.round(error);
  return margin ? `${formatPercent(chance)} ± ${formatNumber(margin)}` : formatPercent(chance);
}

/** Where the chart's line is at a position, which may lie between two stages. */
export function heightAt(stages: Stage[], at: number): number {
  const before = stages.findLast((stage) => stage.at <= at);
  const after = stages.find((stage) => stage.at > at);
  if (!before || !after) return (before ?? after)?.chance ?? 0;
  const part = (at - before.at) / (after.at - before.at);
  return before.chance + part * (after.chance - before.chance);
}

export function chancePlot({ stages, key_moves }: SunflowerCoach, moves: number): Plot {
  const edge = (side: number) =>
    stages.map(
      ({ at, chance, error }): Point => [at, Math.max(0, Math.min(100, chance + side * error))],
    );
  return {
    title: gettext("The expert bot’s chance"),
    moves,
    ticks: [0, 25, 50, 75, 100],
    format: formatPercent,
    series: [
      {
        kind: "error",
        label: gettext("Standard error"),
        areas: [[...edge(1), ...edge(-1).reverse()]],
      },
      {
        kind: "main",
        label: gettext("Estimate"),
        lines: [edge(0)],
        marks: { shape: "circle", points: edge(0) },
      },
      {
        kind: "mistake",
        label: gettext("Mistake"),
        marks: { shape: "triangle", points: key_moves.map(({ at }) => [at, heightAt(stages, at)]) },
      },
    ],
    // Nothing was measured between two stages, so the reading there names the one before.
    reading(at) {
      const stage = stages.findLast((each) => each.at <= at);
      if (!stage) return "–";
      const values = { chance: chanceText(stage), number: stage.at };
      if (stage.at === at) return values.chance;
      return stage.at
        ? gettext("%(chance)s at move %(number)s", values)
        : gettext("%(chance)s at the deal", values);
    },
    table: {
      columns: [pgettext("number of a move", "Move"), gettext("Chance of winning")],
      rows: stages.map((stage) => [formatNumber(stage.at), chanceText(stage)]),
    },
  };
}
