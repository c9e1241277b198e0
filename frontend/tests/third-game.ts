/** A game that only the tests have: empty two open columns, a card at a time, in any order. */

import type { Game } from "../games/game";
import type { Reviewer } from "../games/reviewer";
import { h } from "../lib/dom";
import { range } from "../lib/range";
import { scoreFigure } from "../panels/scoreboard";
import { column, columnNumbers, faceDownColumns, type View } from "../rules/view";
import { columnPile, gridFor, NUMBER_ROW, type Pile, type PileId } from "../table/layout";
import { cardName, columnLabel } from "../table/speech";

export interface TakeView extends View {
  taken: string[];
}

function filledColumns(view: TakeView): number[] {
  return columnNumbers(view).filter((number) => column(view, number).length);
}

export const take: Game<TakeView> = {
  rules: {
    allowsUndo: true,
    faceDown: { columns: faceDownColumns(2, 2), stock: 48, score: 0, status: "playing", taken: [] },
    legalMoves: (view) => filledColumns(view).map(String),
    play(view, move) {
      const next = structuredClone(view);
      next.taken.push(column(next, Number(move)).pop() as string);
      next.score += 5;
      if (!filledColumns(next).length) next.status = "won";
      return next;
    },
    reveals: () => false,
    finishingLine: (view) => (view.taken.length === 3 ? filledColumns(view).map(String) : []),
  },

  layout: {
    arrange(view, size) {
      const grid = gridFor(size, 4, 3);
      const piles = new Map<PileId, Pile>();
      const faces = {
        1: column(view, 1),
        2: column(view, 2),
        taken: view.taken,
        stock: range(view.stock).map(() => null),
      };
      for (const [at, id] of ([1, 2, "taken", "stock"] as const).entries()) {
        piles.set(id, columnPile(faces[id], grid.left(at + 1), NUMBER_ROW, size.height, grid));
      }
      return { ...grid, piles };
    },
    fitting: filledColumns,
    marksFor: (_view, move) => [{ pile: Number(move) }],
    winPattern: { pose: (n) => [n / 26 - 1, 0, 0], wide: true, faceDown: true },
  },

  speech: {
    pileLabel: (view, id) => (typeof id === "number" ? columnLabel(id, column(view, id)) : id),
    stockNote: () => "Not used",
    instruction: (view, move) => `Take the ${cardName(column(view, Number(move)).at(-1))}.`,
    report: (_before, _move, after) => `${after.taken.length} taken.`,
  },

  scoring: {
    figures: (view) => [
      scoreFigure(view),
      { id: "taken", label: "Taken", value: view.taken.length },
    ],
    winHeading: "All taken!",
    finalScore: ({ score }) => `${score} stars`,
    details: (view) => [["Last card", cardName(view.taken.at(-1))]],
    comparisons: ({ par }) => [["Most stars", String(par)]],
  },

  controls: (_table, listener) => ({
    press: (pile) => listener.play(String(pile)),
    keys: {},
    spaceAlwaysDraws: false,
    refresh() {},
  }),
};

export const takeReviewer: Reviewer = {
  hindsight: ({ par }) => ({ verdict: [h("h2", {}, `The most was ${par}`)] }),
};
