import assert from "node:assert/strict";
import { test } from "node:test";
import { obviousTransfer } from "../games/sunflower/obvious";
import { rules, type SunflowerView, writeTransfer } from "../games/sunflower/rules";
import type { Face } from "../rules/cards";

/** Columns are parted by "|", and "?" lies face down. The foundations hold hearts up to the 4. */
function viewOf(columns: string): SunflowerView {
  const faces = (cards: string) =>
    (cards.match(/\S+/g) ?? []).map((card) => (card === "?" ? null : card) as Face);
  const foundations = { C: 0, D: 0, H: 4, S: 0 };
  return { ...rules.faceDown, foundations, columns: columns.split("|").map(faces) };
}

const CASES: [name: string, columns: string, tapped: number, move?: string][] = [
  ["the foundation comes before any column", "? 5H | 6H | 6S |", 1, "1-f"],
  ["the last card of a block goes to its foundation", "6H 5H | 7H", 1, "1-f"],
  ["the head of that block takes it along instead", "6H 5H | 7H", 2, "1-2x2"],
  ["the same suit comes before another", "? 8S | 9C | 9S | 9D |", 1, "1-3"],
  ["another suit comes before an empty column", "? 8S | | 9C", 1, "1-3"],
  ["two other suits are a choice", "? 8S | 9C | 9D |", 1],
  ["an empty column comes last, and the left ones stay empty", "? 8S | | 2C | | 3C", 1, "1-4"],
  ["a king leaves other cards for an empty column", "4C KS QS |", 2, "1-2x2"],
  ["a king stays in a column of its own", "KS QS |", 2],
  ["so does any whole column", "8S |", 1],
  ["a whole column goes onto a card", "8S | 9C |", 1, "1-2"],
  ["a card does not hop from one 9 to another", "9C 8S | 9D", 1],
  ["nor from a 9 to an empty column", "9C 8S |", 1],
  ["but it does to join its suit", "9C 8S | 9S", 1, "1-2"],
  ["and to free a card for its foundation", "5H 4S | 5D", 1, "1-2"],
  ["a block's last card moves all of it", "? 8S 7S 6S | 7D | 9C", 1, "1-3x3"],
  ["a block is never broken up", "? 8S 7S 6S | 7D", 1],
  ["a tap inside a block only picks up", "? 8S 7S 6S | 9C | 8D", 2],
  ["so does a tap on a covered card", "? 2C 8S | 9S", 2],
  ["a card that is still turning up takes nothing", "? 8S | ?", 1],
  ["and goes nowhere", "? |", 1],
];

for (const [name, columns, tapped, move] of CASES) {
  test(`one tap: ${name}`, () => {
    const view = viewOf(columns);
    const transfer = obviousTransfer(view, 1, tapped);
    assert.equal(transfer && writeTransfer(transfer), move);
    if (move) assert.ok(rules.legalMoves(view).includes(move));
  });
}
