import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Review } from "../net/api";
import { followReview } from "../net/reviews";

/** Gives these replies in turn, and then the last for ever. No time passes. */
function serve({ mock }: TestContext, ...replies: Partial<Review>[]) {
  Object.assign(globalThis, { document: { querySelector: () => null, cookie: "" } });
  mock.method(globalThis, "setTimeout", (wake: () => void) => setImmediate(wake));
  const next = () => (replies.length > 1 ? replies.shift() : replies[0]);
  return mock.method(globalThis, "fetch", async () => Response.json(next())).mock;
}

test("a review is asked for until both the solver and the coach have answered", async (context) => {
  serve(
    context,
    { state: "pending", coach_pending: false },
    { state: "locked", coach_pending: true },
    { state: "ready", coach_pending: false },
  );
  const heard: string[] = [];
  await followReview("1", ({ state }) => heard.push(state));
  assert.deepEqual(heard, ["pending", "locked", "ready"]);
});

test("asking ends when the answer is no longer wanted", async (context) => {
  const fetches = serve(context, { state: "pending" });
  const wanted = () => fetches.callCount() < 3;
  await followReview("1", () => {}, wanted);
  assert.equal(fetches.callCount(), 3);
});

test("asking ends, with a reason, when no answer ever comes", async (context) => {
  const fetches = serve(context, { state: "locked", coach_pending: true });
  await assert.rejects(
    followReview("1", () => {}),
    /too busy/,
  );
  assert.equal(fetches.callCount(), 130);
});
