/** The table in words, for screen readers, hints and reviews. */

import { capital, count, figure } from "../lib/words";
import { type Face, nameOf } from "../rules/cards";
import { legalMoves } from "../rules/index";
import { dealsLeft, FOUNDATION, readShift, turnsUpCard } from "../rules/sunflower";
import { column, DRAW, type Move, type SummitView, UNDO, type View } from "../rules/view";
import type { Pile, PileId } from "./layout";

export function stockNote(view: View): string {
  if (view.game === "summit") return String(view.stock);
  return view.stock ? `${count(dealsLeft(view), "deal")} left` : "No deals left";
}

function columnName(number: number, faces: Face[], fits: boolean): string {
  if (!faces.length) return `Column ${number}, empty`;
  const covered = faces.slice(0, -1).reverse();
  const beneath = covered.filter(Boolean).map(nameOf);
  const hidden = covered.length - beneath.length;
  if (hidden) beneath.push(count(hidden, "face-down card"));
  const exposed = `Column ${number}, ${nameOf(faces.at(-1))}${fits ? ", fits" : ""}`;
  return beneath.length ? `${exposed}. Beneath: ${beneath.join(", ")}` : exposed;
}

export function pileName(view: View, id: PileId, { spots }: Pile): string {
  if (typeof id === "number") {
    return columnName(id, column(view, id), legalMoves(view).includes(String(id)));
  }
  if (id === "stock") {
    const cards = `Stock, ${count(view.stock, "card")}`;
    return view.game === "summit" ? cards : `${cards}, ${stockNote(view).toLowerCase()}`;
  }
  const top = spots.length ? nameOf(spots.at(-1)?.face) : "empty";
  return id === "open" ? `Open card, ${top}` : `Foundation ${Number(id.at(-1)) + 1}, ${top}`;
}

export function blockName(faces: Face[]): string {
  const [head, ...rest] = faces;
  return rest.length ? `${nameOf(head)} and ${count(rest.length, "more card")}` : nameOf(head);
}

/** A move as an instruction: "play the 7 of spades from column 3". */
export function moveName(view: View, move: Move): string {
  if (move === UNDO) return "undo";
  if (move === DRAW) return view.game === "summit" ? "draw from the stock" : "deal from the stock";
  if (view.game === "summit") {
    return `play the ${nameOf(column(view, Number(move)).at(-1))} from column ${move}`;
  }
  const { from, to, count: length } = readShift(move);
  const target = to === FOUNDATION ? "its foundation" : `column ${to}`;
  return `move the ${blockName(column(view, from).slice(-length))} from column ${from} to ${target}`;
}

function choices(view: SummitView): string {
  if (view.status === "won") return "";
  const fitting = legalMoves(view).filter((move) => move !== DRAW);
  return fitting.length ? `Fits: column ${fitting.join(", ")}.` : "No card fits.";
}

/** What a move did, once every card that it revealed is known. */
export function moveReport(before: View, move: Move, after: View): string {
  if (after.game === "summit") {
    const open = nameOf(after.open);
    if (move === UNDO) return `Undone. The open card is the ${open}. ${choices(after)}`;
    if (move === DRAW) return `Drew the ${open}, ${after.stock} left. ${choices(after)}`;
    const points = `${after.score - before.score} points, run ${after.run}`;
    return `${capital(open)}: ${points}, score ${figure(after.score)}. ${choices(after)}`;
  }
  if (move === UNDO) return "Undone.";
  if (move === DRAW) {
    const dealt = after.columns.slice(0, before.stock).map((faces) => nameOf(faces.at(-1)));
    return `Dealt ${dealt.join(", ")}. ${stockNote(after)}.`;
  }
  const moved = moveName(before, move).replace("move", "Moved");
  const turned = before.game === "sunflower" && turnsUpCard(before, move);
  const exposed = nameOf(column(after, readShift(move).from).at(-1));
  return turned ? `${moved}. Turned up the ${exposed}.` : `${moved}.`;
}
