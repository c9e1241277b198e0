import assert from "node:assert/strict";
import { test } from "node:test";
import { formatChange, formatPoints, gettext, ngettext, sentences } from "../lib/i18n";

test("without a catalogue the English shows, in the right form and with its numbers formatted", () => {
  const points = (count: number) => ngettext("%(count)s point", "%(count)s points", count);
  assert.deepEqual([0, 1, 1065].map(points), ["0 points", "1 point", "1,065 points"]);
  assert.deepEqual([25, -1200].map(formatChange), ["+25", "−1,200"]);
  assert.equal(sentences("ace of clubs.", false, "Undone."), "Ace of clubs. Undone.");
});

test("a value is never read as a placeholder or a pattern", () => {
  assert.equal(gettext("%(a)s, %(b)s", { a: "%(b)s $&", b: "x" }), "%(b)s $&, x");
});

test("the type check refuses a missing value, and text that could not be extracted", () => {
  // @ts-expect-error
  assert.equal(gettext("Column %(column)s", { pile: 1 }), "Column %(column)s");
  // @ts-expect-error
  assert.equal(gettext(String("Undo")), "Undo");
});

test("halves of points are written as on the server's pages", () => {
  assert.deepEqual([0, 0.5, 1, 1.5, 1799.5].map(formatPoints), ["0", "½", "1", "1½", "1,799½"]);
});
