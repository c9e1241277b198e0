import { h, svg } from "../../lib/dom";
import { formatNumber, gettext, pgettext } from "../../lib/i18n";
import type { Findings, WithFields } from "../../net/api";

export type SummitFindings = WithFields<Findings, "par" | "fair_score" | "reachable" | "costliest">;

const WIDTH = 280;
const HEIGHT = 130;

/** The best score still reachable after each move, and the score made so far. */
export class Chart {
  readonly element: HTMLElement;
  private readonly cursor = svg("path", { class: "chart-cursor", d: `M0 0V${HEIGHT}` });
  private readonly step: number;

  constructor(findings: SummitFindings, scores: number[], seek: (at: number) => void) {
    const { reachable, par, fair_score, costliest } = findings;
    this.step = WIDTH / Math.max(1, reachable.length - 1);
    const y = (score: number) => HEIGHT - (score / Math.max(1, par)) * (HEIGHT - 6);
    const path = (values: number[]) =>
      `M${values.map((value, at) => `${at * this.step} ${y(value)}`).join("L")}`;

    const label = gettext("The best score still reachable goes from %(first)s to %(last)s.", {
      first: par,
      last: reachable.at(-1) ?? par,
    });
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      svg("path", { class: "chart-area", d: `${path(reachable)}V${HEIGHT}H0z` }),
      svg("path", { class: "chart-fair", d: `M0 ${y(fair_score)}H${WIDTH}` }),
      svg("path", { class: "chart-score", d: path(scores) }),
      svg("path", { class: "chart-reachable", d: path(reachable) }),
      this.cursor,
      ...costliest.map(({ at }) =>
        svg("circle", { cx: at * this.step, cy: y(reachable[at] ?? 0), r: 4 }),
      ),
    );
    const scrub = ({ buttons, clientX }: PointerEvent) => {
      const { left, width } = picture.getBoundingClientRect();
      if (buttons) seek(Math.round((((clientX - left) / width) * WIDTH) / this.step));
    };
    picture.addEventListener("pointerdown", scrub);
    picture.addEventListener("pointermove", scrub);

    const key = (kind: string, text: string) => h("span", { class: `chart-${kind}` }, text);
    const legend = [
      key("reachable", gettext("Still reachable")),
      key("score", gettext("Score")),
      key("fair", gettext("Fair player")),
    ];
    this.element = h(
      "div",
      { class: "chart" },
      picture,
      h("p", { class: "cluster", "aria-hidden": "true" }, ...legend),
      h("details", {}, h("summary", {}, gettext("The chart as a table")), table(reachable, scores)),
    );
  }

  moveCursor(at: number | null): void {
    this.cursor.style.display = at === null ? "none" : "";
    this.cursor.style.translate = `${(at ?? 0) * this.step}px`;
  }
}

function table(reachable: number[], scores: number[]): HTMLElement {
  const row = (tag: "th" | "td", cells: string[]) =>
    h("tr", {}, ...cells.map((text) => h(tag, { class: "number" }, text)));
  const rows = reachable.map((best, at) =>
    row(
      "td",
      [at, scores[at] ?? 0, best].map((value) => formatNumber(value)),
    ),
  );
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      row("th", [pgettext("number of a move", "Move"), gettext("Score"), gettext("Reachable")]),
    ),
    h("tbody", {}, ...rows),
  );
}
