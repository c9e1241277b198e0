/** Draws the spread of scores again, as `plots.py` and `parts/histogram.html` first drew it. */

import { type Child, find, h, setChildren, svg } from "../lib/dom";
import { formatNumber, gettext, pgettext } from "../lib/i18n";

const [CEILING, FLOOR] = [16, 84];
const AXIS_LABELS = 5;
const LEAST_PEAK = 3;

interface Band {
  low: number;
  high: number;
  count: number;
  mine: boolean;
}

/** `counts` is keyed by the lowest score of each band. */
export function drawSpread(root: HTMLElement, counts: Record<string, number>, myScore = -1): void {
  const lows = Object.keys(counts).map(Number);
  root.hidden = lows.length === 0;
  const step = Number(root.dataset.bandWidth);
  const length = Math.floor(Math.max(Number(root.dataset.chartTop), ...lows) / step) + 1;
  const bands = Array.from({ length }, (_, at): Band => {
    const low = at * step;
    const high = Math.min(low + step - 1, Number(root.dataset.maxScore) || Infinity);
    return { low, high, count: counts[low] ?? 0, mine: low <= myScore && myScore <= high };
  });
  setChildren(find(root, "svg"), ...bands.flatMap(bar), find(root, "svg .axis"));
  setChildren(find(root, "tbody"), ...bands.filter((band) => band.count).map(row));
}

function bar({ low, count, mine }: Band, at: number, bands: Band[]): Child[] {
  const percent = (value: number) => `${value.toFixed(2)}%`;
  const slot = 100 / bands.length;
  const height =
    ((FLOOR - CEILING) * count) / Math.max(LEAST_PEAK, ...bands.map((band) => band.count));
  const [x, y] = [percent((at + 0.5) * slot), percent(FLOOR - height)];
  const box = { x: percent((at + 0.08) * slot), y, width: percent(0.84 * slot) };
  const value = mine ? pgettext("on a chart", "You") : count < 1_000 && formatNumber(count);
  const isLabelled = (bands.length - 1 - at) % Math.ceil(bands.length / AXIS_LABELS) === 0;
  return [
    count > 0 && svg("rect", { class: mine && "mine", ...box, height: percent(height), rx: 3 }),
    count > 0 && value && svg("text", { class: "value", x, y, dy: -5 }, value),
    isLabelled && svg("text", { x, y: "97%" }, formatNumber(low)),
  ];
}

function row({ low, high, count, mine }: Band): HTMLElement {
  const scores =
    low === high
      ? formatNumber(low)
      : pgettext("a range of scores", "%(low)s to %(high)s", { low, high });
  return h(
    "tr",
    { class: mine && "me" },
    h("td", {}, scores, mine && " ", mine && gettext("(you)")),
    h("td", { class: "number" }, formatNumber(count)),
  );
}
