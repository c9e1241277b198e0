import { h, setChildren } from "../lib/dom";
import { ngettext } from "../lib/i18n";
import type { Racer } from "../race/documents";
import { hiker } from "../race/hiker";
import { nameOf } from "../race/racers";

/** The grids that names are laid out in, from the largest type to the smallest. */
const GRIDS = [
  { columns: 1, rows: 6 },
  { columns: 2, rows: 6 },
  { columns: 3, rows: 9 },
  { columns: 4, rows: 12 },
] as const;

/** Who is in the lobby. The newest come first, since each looks up to see their name arrive. */
export function showArrivals(root: HTMLElement, racers: Racer[]): void {
  const { columns, rows } =
    GRIDS.find((grid) => racers.length <= grid.columns * grid.rows) ?? GRIDS[3];
  const room = columns * rows;
  const shown = racers.toReversed().slice(0, racers.length > room ? room - 1 : room);
  const others = racers.length - shown.length;
  root.style.setProperty("--columns", String(columns));
  root.style.setProperty("--rows", String(rows));
  setChildren(
    root,
    h("h2", {}, ngettext("%(count)s racer", "%(count)s racers", racers.length)),
    h(
      "ul",
      {},
      ...shown.map((racer) => h("li", { class: "racer" }, hiker(racer.player), ...nameOf(racer))),
      others > 0 && h("li", {}, ngettext("and %(count)s other", "and %(count)s others", others)),
    ),
  );
}
