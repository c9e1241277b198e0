import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../lib/range";
import { type Ranking, rankFor } from "../panels/live-place";

const LISTED = 50;
const BY_SCORE = { bandWidth: 200, byMoves: false };
const BY_MOVES = { bandWidth: 4, byMoves: true };

/** What a message says of these results, which are in order. */
function boardOf(results: { score: number; moves: number }[], { bandWidth }: Ranking) {
  const spread: Record<string, number> = {};
  for (const { score } of results) {
    const band = score - (score % bandWidth);
    spread[band] = (spread[band] ?? 0) + 1;
  }
  const entries = results
    .slice(0, LISTED)
    .map((result) => ({ ...result, rank: 0, player: "", won: false, attempt: null }));
  return { entries, total: results.length, spread };
}

test("an empty board has first place free", () => {
  const rank = rankFor({ score: 0, moves: 0 }, boardOf([], BY_SCORE), BY_SCORE);
  assert.deepEqual(rank, { rank: 1, exact: true });
});

test("equal results share a rank, unless fewer moves break the tie", () => {
  const results = [52, 30, 30, 7].map((score, n) => ({ score, moves: 100 + n }));
  const rank = (score: number, moves: number, ranking: Ranking) =>
    rankFor({ score, moves }, boardOf(results, ranking), ranking).rank;
  assert.equal(rank(30, 500, BY_SCORE), 2);
  assert.deepEqual(
    [101, 102, 103].map((moves) => rank(30, moves, BY_MOVES)),
    [2, 3, 4],
  );
  assert.equal(rank(0, 0, BY_MOVES), 5);
});

test("on a long board, a rank is right or says that it is an estimate, and then is close", () => {
  const results = range(300).map((n) => ({ score: 3_400 - 10 * n, moves: 0 }));
  const board = boardOf(results, BY_SCORE);
  for (let score = 0; score <= 3_500; score += 5) {
    const { rank, exact } = rankFor({ score, moves: 0 }, board, BY_SCORE);
    const real = results.filter((result) => result.score > score).length + 1;
    assert.equal(exact, real <= LISTED || score < 400, `${score}`);
    assert.ok(Math.abs(rank - real) <= (exact ? 0 : 1), `${score}: ${rank} for ${real}`);
  }
});
