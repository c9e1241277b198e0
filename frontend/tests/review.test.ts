import assert from "node:assert/strict";
import { test } from "node:test";
import { expectedScorePlot } from "../games/summit/coach-chart";
import { heading, remark } from "../games/summit/coach-review";
import { coachWords, roundedSum, type SummitCoach } from "../games/summit/verdict";
import { chancePlot, heightAt } from "../games/sunflower/coach-chart";
import { fallText } from "../games/sunflower/coach-review";
import { coachWords as sunflowerWords } from "../games/sunflower/verdict";
import { ticksAround, ticksUpTo } from "../lib/axis";
import { range } from "../lib/range";
import type { View } from "../rules/view";

const KEY_MOVE = { at: 1, move: "d", better: "3", cost: 410.4, good: [], reason: {}, why: "" };
const JUDGED = { better: null, cost: 0, luck: 0, decision: true, exact: true };
const COACH: SummitCoach = {
  ...{ version: 1, expected: 1900.4, luck: 240.4, mistakes: 410.4, forfeited: 700.4 },
  ...{ accuracy: 80, exact: false, key_moves: [KEY_MOVE] },
  moves: [
    { ...JUDGED, move: "d", luck: 300.4, exact: false },
    { ...JUDGED, move: "d", better: "3", cost: 410.4, luck: -60 },
    { ...JUDGED, move: "2" },
    { ...JUDGED, move: "5", decision: false },
  ],
};

test("the rounded figures add up to the score, and a term that is zero stays so", () => {
  const parts = [0, 0.25, 0.5, 0.75, 30.5, 31.25];
  for (const luck of [...parts, -0.5, -40.25]) {
    for (const mistakes of parts) {
      for (const forfeited of parts) {
        const exact = { expected: 500 - luck + mistakes + forfeited, luck, mistakes, forfeited };
        const sum = roundedSum(exact, 500);
        assert.equal(sum.expected + sum.luck - sum.mistakes - sum.forfeited, 500);
        assert.equal(sum.expected, Math.round(exact.expected));
        assert.ok(sum.mistakes >= 0 && sum.forfeited >= 0);
        for (const term of ["luck", "mistakes", "forfeited"] as const) {
          assert.ok(Number.isInteger(sum[term]));
          assert.ok(Math.abs(sum[term] - exact[term]) <= (exact[term] ? 2 : 0));
        }
      }
    }
  }
});

test("the verdict names stopping only if it cost something", () => {
  const verdict = (coach: SummitCoach, score: number) =>
    coachWords.verdict(coach, { score } as View).join(" ");
  assert.equal(verdict(COACH, 1030), "Expected 1,900. Luck +240. Mistakes −410. Stopping −700.");
  const flawless = { ...COACH, expected: 1900, luck: -100, mistakes: 0, forfeited: 0 };
  assert.equal(verdict(flawless, 1800), "Expected 1,900. Luck −100. Mistakes 0.");
});

test("the heading names what mattered most", () => {
  for (const [luck, mistakes, forfeited, keyMoves, words] of [
    [240, 410, 700, 1, "Stopping early cost the most"],
    [240, 410, 0, 1, "Mistakes mattered more than luck"],
    [500, 410, 0, 1, "Luck made up for the mistakes"],
    [-500, 410, 450, 1, "More bad luck than mistakes"],
    [-500, 10, 0, 0, "Well played, but unlucky"],
    [500, 0, 0, 0, "Well played, and lucky too"],
    [5, 0, 0, 0, "Well played"],
  ] as const) {
    assert.equal(heading({ expected: 1900, luck, mistakes, forfeited }, keyMoves), words);
  }
});

test("each move is given its cost or its luck, and an estimate says so", () => {
  assert.deepEqual(
    range(5).map((at) => remark(COACH, at)?.text),
    ["Move 1: luck about +300", "Move 2 cost 410, luck −60", "Move 3: best", undefined, undefined],
  );
});

test("Summit's chart drops at a mistake, slopes with luck and ends at the score", () => {
  const { series, ticks, reading } = expectedScorePlot(COACH);
  const drawn = (kind: string) =>
    series.find((each) => each.kind === kind)?.lines?.map((line) => line.flat().map(Math.round));
  assert.deepEqual(drawn("mistake"), [[1, 2201, 1, 1790]]);
  assert.deepEqual(drawn("luck"), [
    [0, 1900, 1, 2201],
    [1, 1790, 2, 1730],
  ]);
  assert.deepEqual(drawn("aside"), [[4, 1730, 4, 1030]]);
  assert.deepEqual(ticks, [1000, 1500, 2000, 2500]);
  assert.deepEqual([0, 1, 4].map(reading), ["about 1,900", "2,201", "1,730"]);
});

test("Mount Sunflower's chart keeps its error within 0 to 100, and reads only what was measured", () => {
  const stages = [
    { at: 0, chance: 98, error: 4 },
    { at: 4, chance: 58, error: 5.2 },
    { at: 9, chance: 0, error: 0 },
  ];
  const { series, reading } = chancePlot({ ...COACH, stages }, 9);
  assert.deepEqual(
    series[0]?.areas?.[0]?.map(([, value]) => value),
    [100, 63.2, 0, 0, 52.8, 94],
  );
  assert.equal(heightAt(stages, 1), 88);
  assert.deepEqual([1, 4, 5, 9].map(reading), [
    "98% ± 4 at the deal",
    "58% ± 5",
    "58% ± 5 at move 4",
    "0%",
  ]);
});

test("a chance that fell with no mistake is explained, and no other", () => {
  const coach = (chances: Record<number, number>, key_moves: (typeof KEY_MOVE)[] = []) => ({
    ...{ ...COACH, expected: chances[0] ?? 0, key_moves },
    stages: Object.entries(chances).map(([at, chance]) => ({ at: Number(at), chance, error: 0 })),
  });
  const verdict = (chances: Record<number, number>, status = "playing") =>
    sunflowerWords.verdict(coach(chances), { status } as View)[1];
  const lost = { 0: 91, 1: 92, 2: 30, 9: 0 };
  assert.equal(verdict(lost), "No clear mistake. Maybe bad luck.");
  assert.equal(verdict({ 0: 8, 4: 60, 9: 0 }), "No clear mistake. Maybe bad luck.");
  assert.equal(verdict({ 0: 8, 9: 0 }), "No clear mistake.");
  assert.equal(verdict({ 0: 91, 4: 30, 9: 100 }, "won"), "No clear mistake.");
  assert.match(fallText(coach(lost)) ?? "", /^At move 2 the chance fell from 92% to 30%\./);
  assert.match(fallText(coach(lost, [KEY_MOVE])) ?? "", /^Over moves 3 to 9 .* 30% to 0%\./);
  assert.equal(fallText(coach({ 0: 91, 4: 80, 9: 100 })), undefined);
});

test("an axis has round numbers, even for a flat line", () => {
  assert.deepEqual(ticksAround([840, 2498]), [500, 1000, 1500, 2000, 2500]);
  assert.deepEqual(ticksAround([10, 10]), [10, 11]);
  assert.deepEqual([0, 1, 43].map(ticksUpTo), [[0], [0, 1], [0, 10, 20, 30, 40]]);
});
