/** Decoration for a run. Screen readers skip it, as the live region says the same in words. */

import { h } from "../../lib/dom";
import { formatChange, gettext } from "../../lib/i18n";
import { animate, prefersReducedMotion } from "../../lib/motion";
import type { Table } from "../../table/table";
import { POINTS_PER_RUN_STEP } from "./rules";

/** By the length of run from which each shows. */
const PRAISE: Record<number, string> = {
  4: gettext("Good run!"),
  6: gettext("Great run!"),
  8: gettext("Excellent run!"),
  11: gettext("Amazing run!"),
  15: gettext("Incredible run!"),
};

/** On the pile's own element, so that it follows when the phone is turned. */
function addAtOpenCard(table: Table, kind: string, text = ""): HTMLElement {
  const element = h("span", { class: kind, "aria-hidden": "true" }, text);
  table.piles.get("open")?.append(element);
  return element;
}

function sparkle(table: Table, sparks: number): void {
  for (let n = 0; n < sparks; n++) {
    const spark = addAtOpenCard(table, "spark");
    const angle = (2 * Math.PI * (n + Math.random())) / sparks;
    const reach = table.box("open").width * (1 + Math.random() * 0.7);
    const translate = ["0 0", `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`];
    const frames = { translate, scale: [0.6, 1.5, 1.2, 0], rotate: ["0deg", "200deg"] };
    animate(spark, frames, { duration: 800, delay: 120, easing: "ease-out" }).then(() =>
      spark.remove(),
    );
  }
}

/** Shows the points of the play that made the run this long. They stay until the run ends. */
export function showRun(table: Table, run: number, grew: boolean): void {
  table.root.querySelector(".points")?.remove();
  if (run === 0) return;
  const points = addAtOpenCard(table, "points", formatChange(run * POINTS_PER_RUN_STEP));
  const praise = Object.entries(PRAISE).findLast(([from]) => run >= Number(from))?.[1];
  if (praise) points.append(h("small", {}, praise));
  points.style.setProperty("--strength", String(Math.min(run, 12) / 12));
  animate(points, { scale: [1.5, 1], opacity: [0.4, 1] }, { duration: 320 });
  if (praise && grew && !prefersReducedMotion()) sparkle(table, Math.min(run * 2, 28));
}
