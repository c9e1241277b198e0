import { formatChange, formatNumber, gettext, pgettext } from "../../lib/i18n";
import { type Plot, type Point, type Series, ticksFor } from "../../panels/chart";
import type { SummitCoach } from "./verdict";

/** The expected score at the deal, and after each move. */
export function expectedScores({ expected, moves }: SummitCoach): number[] {
  let now = expected;
  return [now, ...moves.map(({ cost, luck }) => (now += luck - cost))];
}

/** A mistake is a sheer drop at its position. A draw's luck is the slope to the next. */
export function expectedScorePlot(coach: SummitCoach): Plot {
  const { moves, key_moves, forfeited } = coach;
  const scores = expectedScores(coach);
  const score = (at: number) => scores[at] ?? 0;
  const [level, slopes, drops]: [Point[][], Point[][], Point[][]] = [[], [], []];
  for (const [at, { cost, luck }] of moves.entries()) {
    const chosen: Point = [at, score(at) - cost];
    if (cost >= 0.5) drops.push([[at, score(at)], chosen]);
    (luck ? slopes : level).push([chosen, [at + 1, score(at + 1)]]);
  }
  const end: Point = [moves.length, score(moves.length)];
  const stop: Point = [moves.length, end[1] - forfeited];
  const stopped = forfeited >= 0.5;

  const series: Series[] = [
    { kind: "main", lines: level },
    { kind: "luck", label: gettext("Luck"), lines: slopes },
    {
      kind: "mistake",
      label: gettext("Mistake"),
      lines: drops,
      marks: { shape: "triangle", points: key_moves.map(({ at, cost }) => [at, score(at) - cost]) },
    },
    {
      kind: "aside",
      label: gettext("Stopping"),
      lines: stopped ? [[end, stop]] : [],
      marks: { shape: "square", points: stopped ? [stop] : [] },
    },
  ];
  const ticks = ticksFor(series);
  const estimated = moves.findLastIndex(({ exact }) => !exact) + 1;
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const shade: Point[] = [
    [0, low],
    [0, high],
    [estimated, high],
    [estimated, low],
  ];

  const reading = (at: number) => {
    const value = Math.round(score(at));
    const exact = moves[at]?.exact ?? (!stopped || moves.at(-1)?.exact);
    return exact ? formatNumber(value) : gettext("about %(number)s", { number: value });
  };
  const change = (value = 0) => (Math.round(value) ? formatChange(Math.round(value)) : "");
  return {
    title: gettext("Expected score"),
    moves: moves.length,
    ticks,
    series: [
      { kind: "estimate", label: gettext("Estimated"), areas: estimated ? [shade] : [] },
      ...series,
    ],
    reading,
    table: {
      columns: [
        pgettext("number of a move", "Move"),
        gettext("Cost"),
        gettext("Luck"),
        gettext("Expected"),
      ],
      rows: scores.map((_, at) => {
        const { cost = 0, luck = 0 } = moves[at - 1] ?? {};
        return [formatNumber(at), change(-cost), change(luck), reading(at)];
      }),
    },
  };
}
