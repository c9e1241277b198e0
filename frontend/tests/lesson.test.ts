/** tests/browser/test_lesson.py compares every step with the server's own rules. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES } from "../games";
import { LESSONS } from "../games/lessons";
import { Progress } from "../lesson/progress";
import type { GameId } from "../net/api";
import { DRAW, type Move } from "../rules/view";

for (const [id, lesson] of Object.entries(LESSONS)) {
  const { rules } = GAMES[id as GameId];

  test(`${id}: every step is legal, and every way through the lesson wins`, () => {
    for (let pick = 0; pick < 4; pick++) {
      const progress = new Progress(rules, lesson);
      while (progress.step) {
        const taken = rules.legalMoves(progress.view).filter((m) => progress.wanted.includes(m));
        const move = taken[pick % taken.length];
        assert.ok(move, `Step ${progress.done + 1} has no legal move.`);
        assert.equal(rules.reveals(progress.view, move), Boolean(progress.step.reveals), move);
        progress.play(move);
      }
      assert.equal(progress.view.status, "won");
    }
  });

  test(`${id}: the cards that a step names have only one place to go`, () => {
    const progress = new Progress(rules, lesson);
    const sourceOf = (move: Move) => (move === DRAW ? move : Number.parseInt(move, 10));
    for (const move of lesson.steps.flatMap((step) => step.moves)) {
      const legal = rules.legalMoves(progress.view);
      assert.deepEqual(
        legal.filter((other) => sourceOf(other) === sourceOf(move)),
        [move],
      );
      progress.play(move);
    }
  });
}
