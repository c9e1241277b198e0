import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GAMES } from "../games";
import type { SummitView } from "../games/summit/rules";
import type { SunflowerView } from "../games/sunflower/rules";
import type { GameId } from "../net/api";
import { PACK } from "../rules/cards";
import { MoveHistory } from "../rules/move-history";
import type { Move } from "../rules/view";

type View = (SummitView & { game: "summit" }) | (SunflowerView & { game: "sunflower" });

const legalMoves = (view: View) => GAMES[view.game].rules.legalMoves(view);
const play = (view: View, move: Move) => GAMES[view.game].rules.play(view, move) as View;
const reveals = (view: View, move: Move) => GAMES[view.game].rules.reveals(view, move);
const finishingLine = (view: View) => GAMES[view.game].rules.finishingLine(view);

interface Vector {
  game: GameId;
  deck?: string;
  seed?: string;
  moves: Move[];
  legal?: Move[];
  expect: View | { error_at: number };
}

const vectors: Vector[] = readFileSync(
  new URL("../../tests/data/replay.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function deckOf({ game, deck, seed }: Vector): string[] {
  if (deck) return deck.split(" ");
  const digest = (card: string) => createHash("sha256").update(`${game}:${seed}:${card}`).digest();
  return PACK.toSorted((a, b) => Buffer.compare(digest(a), digest(b)));
}

/** Does the server's part: it knows the hidden cards, and fills them in. */
function dealer(vector: Vector): { start: View; answer(view: View, move: Move): View } {
  const deck = deckOf(vector);
  const rows = (count: number) =>
    Array.from({ length: 7 }, (_, x) => deck.slice(0, count * 7).filter((_, n) => n % 7 === x));
  const common = { score: 0, status: "playing" } as const;
  const start: View =
    vector.game === "summit"
      ? { ...common, game: "summit", columns: rows(5), open: deck[35] ?? null, stock: 16, run: 0 }
      : {
          ...common,
          game: "sunflower",
          columns: rows(4).map((cards, x) =>
            cards.map((card, y) => (y < Math.abs(x - 3) ? null : card)),
          ),
          foundations: { C: 0, D: 0, H: 0, S: 0 },
          stock: 24,
        };

  function answer(view: View, move: Move): View {
    const next = structuredClone(play(view, move));
    const stock = deck.slice(52 - view.stock);
    let shown = false;
    if (next.game === "summit" && next.open === null) {
      next.open = stock[0] ?? null;
      shown = true;
    }
    for (const [x, cards] of next.columns.entries()) {
      if (cards.at(-1) !== null) continue;
      cards[cards.length - 1] =
        (move === "d" ? stock[x] : deck[(cards.length - 1) * 7 + x]) ?? null;
      shown = true;
    }
    assert.equal(reveals(view, move), shown, `whether ${move} reveals a card`);
    if (shown && legalMoves(next).length === 0) next.status = "lost";
    return next;
  }
  return { start, answer };
}

function viewsOf(vector: Vector, moves = vector.moves): View[] {
  const { start, answer } = dealer(vector);
  const views = [start];
  for (const move of moves) {
    const view = views.at(-1) as View;
    assert.ok(legalMoves(view).includes(move), `${move} is legal`);
    views.push(answer(view, move));
  }
  return views;
}

for (const [row, vector] of vectors.entries()) {
  test(`replay vector ${row + 1}`, () => {
    const { expect, moves } = vector;
    if ("error_at" in expect) {
      const view = viewsOf(vector, moves.slice(0, expect.error_at)).at(-1) as View;
      assert.ok(!legalMoves(view).includes(moves[expect.error_at] as Move));
    } else {
      const view = viewsOf(vector).at(-1) as View;
      assert.deepEqual(view, expect);
      assert.deepEqual(legalMoves(view).sort(), vector.legal);
    }
  });
}

test("a move allowed while a card is awaited is still legal once it shows", () => {
  for (const vector of vectors.filter(({ legal }) => legal)) {
    const views = viewsOf(vector);
    for (const [at, move] of vector.moves.entries()) {
      const actual = legalMoves(views[at + 1] as View);
      for (const early of legalMoves(play(views[at] as View, move)))
        assert.ok(actual.includes(early));
    }
  }
});

test("a finishing line wins, and is offered only with nothing hidden", () => {
  const wins = vectors.filter(
    ({ game, expect }) => game === "sunflower" && "status" in expect && expect.status === "won",
  );
  assert.ok(wins.length > 0);
  for (const vector of wins) {
    const offers = viewsOf(vector).flatMap((view) =>
      view.game === "sunflower" && finishingLine(view).length ? [view] : [],
    );
    assert.ok(offers.length > 0);
    for (const view of offers) {
      assert.ok(view.stock === 0 && !view.columns.flat().includes(null));
      assert.equal(finishingLine(view).reduce<View>(play, view).status, "won");
    }
  }
});

test("without free undo, only Mount Sunflower has undo, and not after a card was revealed", () => {
  for (const vector of vectors.filter(({ legal }) => legal)) {
    for (const [at, view] of viewsOf(vector).slice(0, -1).entries()) {
      const move = vector.moves[at] as Move;
      const history = new MoveHistory(GAMES[vector.game].rules, view, at).after(move);
      const { status } = history.view;
      const expected = vector.game === "sunflower" && !reveals(view, move) && status === "playing";
      assert.equal(history.legalMoves(false).includes("u"), expected);
      assert.equal(history.legalMoves(true).includes("u"), status !== "won");
      assert.equal(history.after("u").view, view);
    }
  }
});
