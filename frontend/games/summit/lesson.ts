import { gettext, pgettext } from "../../lib/i18n";
import { DRAW } from "../../rules/view";
import type { Lesson } from "../lesson";
import type { SummitView } from "./rules";

/** No two cards ever fit at once, so the only other legal move is a draw. */
export const summitLesson: Lesson<SummitView> = {
  start: {
    columns: [["6S", "KH"], ["3H"], ["7D", "9H"], ["5D", "2S"], ["8C"], ["7H", "AC"], ["4C"]],
    open: "8S",
    stock: 5,
    run: 0,
    score: 0,
    status: "playing",
  },

  steps: [
    {
      topic: gettext("A kind of Golf"),
      text: gettext("Clear the columns: play the 9, since it is one above the open 8."),
      moves: ["3"],
    },
    {
      topic: gettext("Up or down"),
      text: gettext("One below fits too, and suits never matter: play the 8."),
      moves: ["5"],
    },
    {
      topic: gettext("Runs"),
      text: gettext("Cards in a run score 10, 20, 30 and so on: play the 7 for 30."),
      moves: ["3"],
    },
    {
      topic: pgettext("taking a card from the stock", "Drawing"),
      text: gettext("Nothing fits the 7, so draw a new card from the stock."),
      moves: [DRAW],
      reveals: ["QS"],
    },
    {
      topic: gettext("A new run"),
      text: gettext("Drawing ended your run: play the king to start again from 10."),
      moves: ["1"],
    },
    {
      topic: gettext("Round the corner"),
      text: gettext("King and ace are neighbours, so play the ace."),
      moves: ["6"],
    },
    {
      topic: gettext("Your turn"),
      text: gettext("Follow the gold outlines, and clear the table in one long run."),
      moves: ["4", "2", "7", "4", "1", "6"],
    },
  ],

  turnUp: (view, [open = null]) => ({ ...view, open }),
  whyNotStock: gettext("You may always draw, but a card fits here, and long runs score best."),
  farewell: gettext("A win adds 25 for each card left in the stock. A loss keeps its points."),
};
