import { gettext } from "../../lib/i18n";
import type { Card } from "../../rules/cards";
import { DRAW } from "../../rules/view";
import type { Lesson } from "../lesson";
import type { SunflowerView } from "./rules";

function turnUp(view: SunflowerView, cards: Card[]): SunflowerView {
  const waiting = [...cards];
  const columns = view.columns.map((faces) =>
    faces.at(-1) === null ? faces.with(-1, waiting.shift() ?? null) : faces,
  );
  return { ...view, columns };
}

/** Each step's cards have only one place to go, so the one-tap setting makes the same moves. */
export const sunflowerLesson: Lesson<SunflowerView> = {
  start: {
    columns: [
      ["KS", "QD"],
      [null, null, "6S"],
      ["QH", "QS", "JS", "AS"],
      ["8S", "7S"],
      ["KH", "JC"],
      ["KC", "TD", "9H"],
      [null, "KD"],
    ],
    foundations: { C: 8, D: 9, H: 7, S: 0 },
    stock: 10,
    score: 24,
    status: "playing",
  },

  steps: [
    {
      topic: gettext("Foundations"),
      text: gettext("Each suit climbs from ace to king: drag the ace to the empty foundation."),
      moves: ["3-f"],
    },
    {
      topic: gettext("Building down"),
      text: gettext("Stack downwards in any suit: tap the jack of clubs, then the queen."),
      moves: ["5-1"],
    },
    {
      topic: gettext("Hidden cards"),
      text: gettext("Put the 6 on the 7, and the card beneath it will turn up."),
      moves: ["2-4"],
      reveals: ["2S"],
    },
    {
      topic: gettext("A shortcut"),
      text: gettext("The 2 follows its ace: double-tap it to send it to the foundation."),
      moves: ["2-f"],
      reveals: ["TS"],
    },
    {
      topic: gettext("Blocks"),
      text: gettext("Cards of one suit, in order, move as a block: put the 8, 7 and 6 on the 9."),
      moves: ["4-6x3"],
    },
    {
      topic: gettext("Empty columns"),
      text: gettext("Any card or block can fill a gap: move the king of diamonds there."),
      moves: ["7-4"],
      reveals: ["JH"],
    },
    {
      topic: gettext("Dealing"),
      text: gettext("When you want more cards, tap the stock to deal one to every column."),
      moves: [DRAW],
      reveals: ["TC", "9S", "TH", "QC", "JD", "5S", "4S"],
    },
    {
      topic: gettext("The last deal"),
      text: gettext("Deal again: the last three cards go to the three columns on the left."),
      moves: [DRAW],
      reveals: ["9C", "8H", "3S"],
    },
    {
      topic: gettext("All clear"),
      text: gettext("Every card can now reach its foundation, so press Finish."),
      moves: [],
    },
  ],

  turnUp,
  whyNotStock: gettext("You may always deal, but it covers every column, so save it for later."),
  farewell: gettext("In a real deal, the foundations start empty. Each card on them is a point."),
};
